// A lesson's page. It sends each click or typed line with the moves made so far, and shows what comes back.

import "../board/taps.js";
import "../board/sheet.js";
import "../board/hotkeys.js";
import { announce, showAnswer, showPrompt } from "../board/announcer.js";
import { keepingFocus } from "../board/focus.js";
import { markStep } from "../board/highlight.js";
import { applyVariables, morph } from "../board/morph.js";
import { forgetPick, pick, showPick } from "../board/picks.js";
import { play } from "../board/sound.js";
import { main } from "../board/state.js";
import { hideTip } from "../board/tooltips.js";
import { postUntilAnswered } from "../shared/post.js";
import { openDialog } from "../shared/preferences.js";

const PACE_MS = 1100;
const byId = (id) => document.getElementById(id);
const [board, advice] = ["board", "advice"].map(byId);
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let taken = main.dataset.taken.split(",").filter(Boolean);
let offered = [];
// Lines wait for one another, so that each is sent with the moves before it.
let queue = Promise.resolve();
let waiting = 0;
let hurry = () => {};

function advise(text) {
  advice.textContent = text;
  advice.hidden = !text;
}

function redraw(region, html, prepare) {
  keepingFocus(() => morph(region, html, prepare));
}

function showBoard(html) {
  forgetPick();
  hideTip();
  markStep();
  redraw(board, html, showPick);
}

// Any click or line cuts this short. The announcement and the log tell the same moves.
// It takes the sounds of the moments that it shows off the list.
async function playBack(moments, sounds) {
  const hurried = new Promise((resolve) => {
    hurry = () => resolve(true);
  });
  for (const moment of calm.matches || waiting > 1 ? [] : moments) {
    main.dataset.phase = "playing";
    byId("meanwhile").textContent = moment.news;
    showBoard(moment.board);
    play(sounds.shift());
    if (await Promise.race([hurried, new Promise((resolve) => setTimeout(resolve, PACE_MS))])) return;
  }
}

function showSlide(slide) {
  taken = slide.taken;
  offered = [];
  main.dataset.phase = slide.phase;
  showBoard(slide.board);
  for (const id of ["progress", "aids", "teaching", "log", "menu", "words"]) redraw(byId(id), slide[id]);
  showPrompt(slide.prompt);
  document.title = slide.title;
  byId("teaching").scrollTop = 0;
  markStep(...slide.marked);
}

// A reload comes back to the same point, by the learner's own moves.
function keepAddress(slide) {
  const address = new URL(location);
  for (const name of ["taken", "move"]) address.searchParams.delete(name);
  for (const step of slide.own_way) address.searchParams.append("taken", step);
  address.searchParams.set("move", slide.taken.length + 1);
  history.replaceState(null, "", address);
}

function showTrouble(lost) {
  advise(lost ? main.dataset.offline : "");
  announce(lost ? main.dataset.offline : main.dataset.online);
}

async function arrive({ moments, sounds, slide, lines }, typed) {
  keepAddress(slide);
  advise("");
  showAnswer("");
  await playBack(moments, sounds);
  play(sounds.flat(), slide.phase === "over" ? "end" : "");
  showSlide(slide);
  // Whoever types may be reading a braille display, which shows only what is near the field.
  if (typed) showAnswer(lines.join("\n"));
  else announce(lines.join(" "));
}

async function command(text, typed) {
  const reply = await postUntilAnswered(
    `${location.pathname}/command`,
    { text, taken, offered },
    showTrouble,
  );
  if (reply.slide) return arrive(reply, typed);
  if (reply.failed && typed) byId("command-field").value ||= text;
  const remark = reply.advice ?? reply.refused;
  if (remark) (typed ? showAnswer : announce)(remark);
  if (remark && (reply.advice || !typed)) advise(remark);
  if (reply.marked) {
    pick("");
    markStep(...reply.marked);
  }
  if (reply.lines) showAnswer(reply.lines.join("\n"));
  if (reply.menu) {
    offered = reply.offered;
    redraw(byId("menu"), reply.menu);
  }
  if (reply.open) openDialog(reply.open);
  if (reply.leave) byId("skip").click();
}

function send(text, typed) {
  waiting++;
  queue = queue.then(() => command(text, typed)).finally(() => waiting--);
}

document.addEventListener("click", ({ target }) => {
  hurry();
  const control = target.closest("[data-step], [data-command]");
  // A click that was aimed at the board before it changed must not be taken for the next move.
  if (!control || waiting) return;
  send(control.dataset.step ?? control.dataset.command, false);
});

byId("command-field").addEventListener("input", () => {
  byId("all-moves").open = true;
});

byId("command").addEventListener("submit", (event) => {
  event.preventDefault();
  const field = event.target.elements.text;
  hurry();
  if (field.value.trim()) send(field.value, true);
  field.value = "";
});

applyVariables(board);
showPick(board);
markStep(...main.dataset.marked.split(","));
main.dataset.live = "";
