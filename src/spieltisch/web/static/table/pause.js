// A round's sum covers the board until the player goes on. The game does not wait for that: the boards that
// come meanwhile are kept, and then shown one after another.

import { keepingFocus } from "../board/focus.js";
import { morph } from "../board/morph.js";
import { showPick } from "../board/picks.js";
import { hideTip } from "../board/tooltips.js";

const STEP_MS = 700;
const MOST_KEPT = 12;
const byId = (id) => document.getElementById(id);
const [pause, board, status] = ["pause", "board", "status"].map(byId);
let kept = [];
let timer = 0;
let present = status.textContent;

// The status does not speak of the next round while the sum of the last is shown.
export function showStatus(text) {
  present = text || present;
  const wanted = byId("sum-title")?.textContent ?? present;
  // Writing the same text again would drop a selection in it.
  if (wanted !== status.textContent) status.textContent = wanted;
  byId("table").classList.toggle("paused", board.inert);
}

function showNext() {
  clearTimeout(timer);
  if (kept.length) keepingFocus(() => morph(board, kept.shift(), showPick));
  if (kept.length) timer = setTimeout(showNext, STEP_MS);
}

function catchUp() {
  kept = kept.slice(-1);
  showNext();
}

function goOn(slowly) {
  const focused = pause.contains(document.activeElement);
  pause.replaceChildren();
  board.inert = false;
  showStatus();
  if (slowly) showNext();
  else catchUp();
  if (focused) (board.querySelector("[data-hand]") ?? board).focus({ preventScroll: true });
}

function stopAt(sum) {
  const focused = document.activeElement;
  const takesFocus = focused === document.body || board.contains(focused) || pause.contains(focused);
  clearTimeout(timer);
  hideTip();
  pause.innerHTML = sum;
  board.inert = true;
  if (takesFocus) byId("go-on").focus({ preventScroll: true });
}

export function showBoard(frame, handedOn) {
  // Kept boards may show the last player's cards.
  if (handedOn || frame.pause) kept = [];
  if (frame.pause) stopAt(frame.pause);
  const busy = board.inert || kept.length > 0;
  if (!("board" in frame)) showPick(board);
  else if (busy) kept = [...kept, frame.board].slice(-MOST_KEPT);
  else morph(board, frame.board, showPick);
  if (busy && frame.phase === "over") goOn(false);
}

if (pause.childElementCount) {
  stopAt(pause.innerHTML);
  showStatus();
}

// Whoever reaches for anything while the boards pass wants the present one.
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => !board.inert && catchUp(), { capture: true });
}
document.addEventListener(
  "click",
  ({ target }) => {
    if (!board.inert) return;
    if (target.closest("#go-on")) goOn(true);
    else if (target.closest("[data-step], [data-command], [data-focus='[data-hand]']")) goOn(false);
  },
  { capture: true },
);
byId("command").addEventListener("submit", () => board.inert && goOn(false));
pause.addEventListener("keydown", ({ key }) => key === "Escape" && goOn(true));
