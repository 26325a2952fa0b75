// A step in stages. Pressing data-pick="A" shows what has A in data-when; "A/B" is a further pick within A.
// Pointing at data-preview="P" shows what has data-preview-of="P".

import { measure } from "./sizes.js";

const board = document.getElementById("board");
let picked = "";

export function showPick(region) {
  if (picked) board.dataset.picked = picked;
  else delete board.dataset.picked;
  for (const element of region.querySelectorAll("[data-pick]")) {
    element.setAttribute("aria-pressed", `${picked}/`.startsWith(`${element.dataset.pick}/`));
  }
  for (const element of region.querySelectorAll("[data-when]")) {
    element.toggleAttribute("hidden", !element.dataset.when.split(" ").includes(picked || "none"));
  }
  preview(region, "");
}

function preview(region, pointedAt) {
  for (const element of region.querySelectorAll("[data-preview-of]")) {
    element.toggleAttribute("hidden", element.dataset.previewOf !== (pointedAt || picked));
  }
}

export function pick(name) {
  const withinBoard = board.contains(document.activeElement);
  const before = picked;
  picked = name;
  showPick(board);
  measure(board);
  if (withinBoard && !document.activeElement.getClientRects().length) {
    (board.querySelector(`[data-pick="${CSS.escape(before)}"]:not([hidden])`) ?? targets()[0])?.focus();
  }
}

export function forgetPick() {
  picked = "";
}

function targets() {
  const shown = "[data-when]:not([hidden])";
  return [...board.querySelectorAll(`button${shown}, ${shown} button`)].filter(
    (button) => button.offsetParent,
  );
}

function undo(name) {
  pick(name.split("/").slice(0, -1).join("/"));
}

// On the document, since screen readers call everything inside an element that listens "clickable".
document.addEventListener("click", (event) => {
  const name = event.target.closest("[data-pick]")?.dataset.pick;
  if (name === undefined) return;
  if (`${picked}/`.startsWith(`${name}/`)) return undo(name);
  pick(name);
  // From the keyboard, the next stage may lie many stops away.
  if (event.detail === 0) targets()[0]?.focus();
});

board.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && picked) undo(picked);
});

for (const type of ["pointerover", "focusin"]) {
  board.addEventListener(type, ({ target }) =>
    preview(board, target.closest("[data-preview]")?.dataset.preview),
  );
}
for (const type of ["pointerleave", "focusout"]) board.addEventListener(type, () => preview(board, ""));
