// The result lies over the board. It can be put aside to look at the last position, and brought back.

import { closeSheet, sheetCovers } from "../board/sheet.js";

const byId = (id) => document.getElementById(id);
const [ending, board, toggle] = ["ending", "board", "show-result"].map(byId);
let over = ending.childElementCount > 0;

function show(shown) {
  if (!shown && ending.contains(document.activeElement)) toggle.focus();
  ending.hidden = !shown;
  ending.classList.add("seen");
  toggle.setAttribute("aria-expanded", shown);
  if (shown) byId("verdict").focus({ preventScroll: true });
}

// The focus may not stay beneath it, and the sheet may not stay over it unless someone is typing there.
export function noticeEnding() {
  if (over || !ending.childElementCount) return;
  over = true;
  const uncover = sheetCovers() && !document.activeElement.matches("input");
  if (uncover) closeSheet();
  if (uncover || board.contains(document.activeElement)) byId("verdict").focus({ preventScroll: true });
}

toggle.addEventListener("click", () => {
  const wanted = ending.hidden || sheetCovers();
  closeSheet();
  show(wanted);
});
ending.addEventListener("click", ({ target }) => {
  if (target === ending || target.closest("#put-aside")) show(false);
});
// Ahead of the sheet, which closes first if it lies on top.
addEventListener(
  "keydown",
  ({ key }) => {
    const onTop = over && !ending.hidden && !sheetCovers() && !document.querySelector("dialog[open]");
    if (key === "Escape" && onTop) show(false);
  },
  { capture: true },
);
