// On a small screen the side is a sheet. What has data-sheet="ID" slides it up, with that element in sight.

const byId = (id) => document.getElementById(id);
const [main, side, toggle, answer, peek] = ["table", "side", "sheet-toggle", "answer", "peek"].map(byId);
const small = matchMedia("(max-width: 59.99rem)");
// Before the sheet has risen, there is no room to scroll anything into.
const RISE_MS = 240;
let covering = false;

export function sideInSight() {
  return !small.matches || main.hasAttribute("data-sheet-open");
}

export function sheetCovers() {
  return small.matches && sideInSight();
}

function showSheet(open, wanted) {
  if (open === main.hasAttribute("data-sheet-open") || (open && !small.matches)) return;
  main.toggleAttribute("data-sheet-open", open);
  toggle.setAttribute("aria-expanded", open);
  if (!open) return;
  side.scrollTop = 0;
  setTimeout(() => wanted?.scrollIntoView({ block: "nearest" }), RISE_MS);
  dispatchEvent(new Event("sheet"));
}

export function closeSheet() {
  // The focus may not stay out of sight.
  if (side.contains(document.activeElement) && small.matches) toggle.focus();
  showSheet(false);
}

// A tap beside the open sheet only closes it, and plays no card.
addEventListener(
  "click",
  (event) => {
    const { target, detail } = event;
    if (!detail || !covering || !target.closest("#board, .status-bar, #lectern")) return;
    event.stopPropagation();
    event.preventDefault();
    closeSheet();
  },
  { capture: true },
);
addEventListener("pointerdown", () => {
  covering = sheetCovers();
});

document.addEventListener("click", ({ target }) => {
  for (const fold of document.querySelectorAll("#board details[open]")) {
    if (!fold.contains(target)) fold.open = false;
  }
  const opener = target.closest("[data-sheet]");
  if (opener && sideInSight()) closeSheet();
  else if (opener) showSheet(true, byId(opener.dataset.sheet));
  else if (target.closest(".bar [data-command]")) closeSheet();
});
document.addEventListener("focusin", ({ target }) => {
  if (side.contains(target)) showSheet(true, target);
  else if (!target.closest(".bar, dialog") && target.matches(":focus-visible")) showSheet(false);
});
document.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape" || target.closest("dialog")) return;
  closeSheet();
  const fold = document.querySelector("#board details[open]");
  if (fold) fold.open = false;
});
small.addEventListener("change", () => showSheet(side.contains(document.activeElement) && small.matches));

// A hint must not wait in a closed sheet, or below the side's edge.
new MutationObserver(() => {
  const line = Object.assign(document.createElement("p"), { textContent: answer.textContent.trim() });
  peek?.replaceChildren(...(line.textContent ? [line] : []));
  if (line.textContent && sideInSight()) answer.scrollIntoView({ block: "nearest" });
}).observe(answer, { childList: true });
