// Evaluated in a page, it lists what is out of sight, covered, too small or cut off.
async () => {
  // A board follows a new size of the window before the next frame is painted.
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const found = new Set();
  const board = document.getElementById("board");
  const all = (selector, within = document) => [...within.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const name = (each) => each.dataset.step ?? each.dataset.pick ?? (each.id || each.getAttribute("class") || each.tagName);
  const scrolls = (each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1;
  const within = (inner, outer) => inner.left >= outer.left - 1 && inner.top >= outer.top - 1
    && inner.right <= outer.right + 1 && inner.bottom <= outer.bottom + 1;
  const lineage = (each) => each === document.body ? [] : [each, ...lineage(each.parentElement)];
  const unseen = (each) => lineage(each).some((one) => getComputedStyle(one).clipPath === "inset(50%)");
  const clipped = (box, each) => !within(box, new DOMRect(0, 0, innerWidth, innerHeight))
    || lineage(each).some((one) => getComputedStyle(one).overflow !== "visible" && !within(box, one.getBoundingClientRect()));

  function inSight(each, when) {
    const box = each.getBoundingClientRect();
    if (clipped(box, each.parentElement)) return found.add(`${name(each)} is cut off${when}`);
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const mustBeOnTop = each.matches("button, a, summary, #status, #ask");
    if (mustBeOnTop && !each.contains(top)) found.add(`${name(each)} is under ${top && name(top)}${when}`);
    if (each.matches("button, a, summary") && Math.min(each.offsetWidth, each.offsetHeight) < 44)
      found.add(`${name(each)} is ${each.offsetWidth}x${each.offsetHeight}${when}`);
  }

  function look(selector, when) {
    for (const each of [document.documentElement, board]) {
      if (scrolls(each)) found.add(`${name(each)} scrolls by ${each.scrollWidth - each.clientWidth}x${each.scrollHeight - each.clientHeight}${when}`);
    }
    for (const each of all(selector)) inSight(each, when);
  }

  look("#status:not(.lesson *), #ask, .notice, .notice :is(a, button), .bar button, #board :is(button, summary, [data-hand])", "");

  // What scrolls by itself, such as a score sheet, may hold more than it shows.
  const texts = document.createTreeWalker(board, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const parent = text.parentElement;
    if (!text.data.trim() || !parent.checkVisibility() || unseen(parent)) continue;
    if (lineage(parent).some((one) => one !== board && getComputedStyle(one).overflowY === "auto")) continue;
    const range = document.createRange();
    range.selectNode(text);
    const { x, y, width, height } = range.getBoundingClientRect();
    // A font's box is taller than its letters.
    const slack = Math.min(3, height / 2);
    if (clipped(new DOMRect(x, y + slack, width, height - 2 * slack), parent)) found.add(`"${text.data.trim()}" is cut off`);
  }

  function tryPicks(stage) {
    const names = all("[data-pick]:not([aria-disabled=true])", board).map((each) => each.dataset.pick);
    for (const pick of new Set(names.filter((pick) => pick.split("/").slice(0, -1).join("/") === stage))) {
      const press = () => board.querySelector(`[data-pick="${CSS.escape(pick)}"]`).click();
      press();
      look(`#board :is(button[data-when~="${pick}"], [data-when~="${pick}"] button)`, ` after picking ${pick}`);
      tryPicks(pick);
      press();
    }
  }
  tryPicks("");
  return [...found];
};
