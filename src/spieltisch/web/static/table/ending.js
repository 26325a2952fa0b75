// The result lies over the board. It can be put aside to look at the last position, and brought back.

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

// The focus may not stay beneath it.
export function noticeEnding() {
  if (over || !ending.childElementCount) return;
  over = true;
  if (board.contains(document.activeElement)) byId("verdict").focus({ preventScroll: true });
}

toggle.addEventListener("click", () => show(ending.hidden));
ending.addEventListener("click", ({ target }) => {
  if (target === ending || target.closest("#put-aside")) show(false);
});
ending.addEventListener("keydown", ({ key }) => key === "Escape" && show(false));
