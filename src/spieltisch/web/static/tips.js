// Explains whatever has data-tip, on hover, keyboard focus or a long press.

const HOVER_MS = 350;
const PRESS_MS = 450;
const GAP = 8;
const board = document.getElementById("board");
const tip = document.getElementById("tip");
let timer = 0;
let explained = null;
let longPress = false;

export function hideTip() {
  clearTimeout(timer);
  explained?.removeAttribute("aria-describedby");
  explained = null;
  tip.hidden = true;
}

function show(element) {
  if (!element.isConnected || !element.dataset.tip) return;
  explained = element;
  element.setAttribute("aria-describedby", tip.id);
  tip.textContent = element.dataset.tip;
  tip.hidden = false;
  const { left, width, top, bottom } = element.getBoundingClientRect();
  const centred = left + (width - tip.offsetWidth) / 2;
  const above = top - tip.offsetHeight - GAP;
  tip.style.left = `${Math.max(GAP, Math.min(centred, innerWidth - tip.offsetWidth - GAP))}px`;
  tip.style.top = `${above < GAP ? bottom + GAP : above}px`;
}

function later(target, delay, then = () => {}) {
  const element = target.closest("[data-tip]");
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
  hideTip();
  show(element);
}

board.addEventListener(
  "pointerover",
  ({ target, pointerType }) => pointerType === "mouse" && later(target, HOVER_MS),
);
board.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && hideTip());
board.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && later(target, 0));
board.addEventListener("focusout", hideTip);
board.addEventListener("pointerdown", ({ target, pointerType }) => {
  longPress = false;
  hideTip();
  if (pointerType === "mouse") return;
  later(target, PRESS_MS, () => {
    longPress = true;
  });
});
for (const type of ["pointerup", "pointercancel"]) board.addEventListener(type, () => clearTimeout(timer));
board.addEventListener("contextmenu", (event) => longPress && event.preventDefault());

// A long press only asks; it must not also play the card.
board.addEventListener(
  "click",
  (event) => {
    if (longPress) event.stopPropagation();
    longPress = false;
  },
  { capture: true },
);
addEventListener("keydown", ({ key }) => key === "Escape" && hideTip());
addEventListener("scroll", refreshTip, { passive: true });
