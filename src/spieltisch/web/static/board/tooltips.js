// Explains whatever has data-tip: on hover, keyboard focus or a long press, and to screen readers.

const HOVER_MS = 350;
const PRESS_MS = 450;
const GAP = 8;
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };
const board = document.getElementById("board");
const tip = document.getElementById("tip");
let timer = 0;
let explained = null;
let longPress = false;
let pressedAt = 0;

export function hideTip() {
  clearTimeout(timer);
  explained?.removeAttribute("data-pointed");
  explained = null;
  tip.hidden = true;
}

// What the arrow keys have `pointed` at is outlined, since it cannot take the focus.
function show(element, pointed = false) {
  const text = element === board ? board.dataset.keys : element.dataset.tip;
  if (!element.isConnected || !text) return;
  explained = element;
  element.toggleAttribute("data-pointed", pointed);
  tip.textContent = text;
  tip.hidden = false;
  const { left, width, top, bottom } = element.getBoundingClientRect();
  const centred = left + (width - tip.offsetWidth) / 2;
  const above = element === board ? top + GAP : top - tip.offsetHeight - GAP;
  const below = Math.max(GAP, Math.min(bottom + GAP, innerHeight - tip.offsetHeight - GAP));
  tip.style.left = `${Math.max(GAP, Math.min(centred, innerWidth - tip.offsetWidth - GAP))}px`;
  tip.style.top = `${above < GAP ? below : above}px`;
}

// The tip lets clicks through, but stays while the pointer is on it.
function onTip({ clientX: x, clientY: y }) {
  const { left, right, top, bottom } = tip.getBoundingClientRect();
  return !tip.hidden && x >= left && x <= right && y >= top - GAP && y <= bottom + GAP;
}

function explainNext(direction) {
  const stops = [...board.querySelectorAll("[data-tip], button")].filter(
    (element) => element.getClientRects().length,
  );
  const at = stops.indexOf(explained ?? document.activeElement);
  const next = stops.at(at < 0 ? Math.min(0, direction) : (at + direction) % stops.length);
  if (!next) return;
  const takesFocus = next.matches("button, [tabindex]");
  (takesFocus ? next : board).focus({ preventScroll: true });
  next.scrollIntoView({ block: "nearest" });
  hideTip();
  show(next, !takesFocus);
}

// Set beforehand: a description that arrives with the focus is spoken twice, and covers the name in braille.
function describe() {
  for (const element of board.querySelectorAll("[data-tip], [aria-description]")) {
    const name = (element.getAttribute("aria-label") ?? element.textContent).trim().toLowerCase();
    const lines = (element.dataset.tip ?? "")
      .split("\n")
      .filter((line) => !name.includes(line.toLowerCase()));
    const text = lines.join(" ");
    if (!text) element.removeAttribute("aria-description");
    else if (text !== element.getAttribute("aria-description"))
      element.setAttribute("aria-description", text);
  }
}

function later(target, delay, then = () => {}) {
  const element = target.closest("#board [data-tip]");
  if (element && element === explained) return;
  hideTip();
  if (!element) return;
  timer = setTimeout(() => {
    show(element);
    then();
  }, delay);
}

// After the board has changed, the element may be another card, or gone.
export function refreshTip() {
  const element = explained;
  if (!element) return;
  const pointed = element.hasAttribute("data-pointed");
  hideTip();
  show(element, pointed);
}

describe();
new MutationObserver(describe).observe(board, {
  subtree: true,
  childList: true,
  attributeFilter: ["data-tip", "aria-label"],
});
addEventListener("pointermove", (event) => {
  if (event.pointerType === "mouse" && !onTip(event)) later(event.target, HOVER_MS);
});
board.addEventListener("focusin", ({ target }) => {
  if (!target.matches(":focus-visible")) return;
  hideTip();
  show(target);
});
board.addEventListener("keydown", (event) => {
  if (!(event.key in ARROWS) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  explainNext(ARROWS[event.key]);
});
board.addEventListener("focusout", hideTip);
addEventListener("pointerdown", ({ target, pointerType, timeStamp }) => {
  longPress = false;
  pressedAt = timeStamp;
  hideTip();
  if (pointerType === "mouse") return;
  later(target, PRESS_MS, () => {
    longPress = true;
  });
});
for (const type of ["pointerup", "pointercancel"]) board.addEventListener(type, () => clearTimeout(timer));
// On a busy device the timer may run out before a short tap's end is handled.
board.addEventListener("pointerup", ({ timeStamp }) => {
  if (!longPress || timeStamp - pressedAt >= PRESS_MS) return;
  longPress = false;
  hideTip();
});
addEventListener("contextmenu", (event) => longPress && event.preventDefault());

// A long press only asks; it must not also play the card.
addEventListener(
  "click",
  (event) => {
    if (longPress) event.stopPropagation();
    longPress = false;
  },
  { capture: true },
);
addEventListener("keydown", ({ key }) => key === "Escape" && hideTip());
addEventListener("scroll", refreshTip, { passive: true });
