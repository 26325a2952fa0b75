// Points at the button that takes a step, and at the picks that lead to it.

const ARROW = 30;
const board = document.getElementById("board");

function point(button) {
  if (button.classList.contains("hinted")) return;
  button.classList.add("hinted");
  // An element of its own kind, which no rule of a board's style sheet is about.
  const pointer = button.appendChild(document.createElement("step-pointer"));
  const room = button.getBoundingClientRect().top - board.getBoundingClientRect().top;
  pointer.toggleAttribute("data-below", button.offsetParent !== null && room < ARROW);
  const picks = button.closest("[data-when]")?.dataset.when.split(" ") ?? ["none"];
  if (picks.includes("none")) return;
  for (const pick of board.querySelectorAll("[data-pick]")) {
    const within = pick.closest("[data-when]")?.dataset.when === pick.dataset.pick;
    if (picks.includes(pick.dataset.pick) && !within) point(pick);
  }
}

// Without a step it only clears the marks. Drawing the board anew clears them too.
export function markStep(...steps) {
  for (const pointer of board.querySelectorAll("step-pointer")) pointer.remove();
  for (const button of board.querySelectorAll(".hinted")) button.classList.remove("hinted");
  for (const button of board.querySelectorAll('[data-step]:not([aria-disabled="true"])')) {
    if (steps.includes(button.dataset.step)) point(button);
  }
  // With zoom or large text the board may scroll.
  const marked = [...board.querySelectorAll(".hinted")].findLast((button) => button.offsetParent);
  marked?.scrollIntoView({ block: "nearest" });
}
