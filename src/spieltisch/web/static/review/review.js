// The buttons, keys and typed lines of a review.

import "../board/taps.js";
import { applyVariables } from "../board/morph.js";
import { showPick } from "../board/picks.js";
import { closeSheet } from "../board/sheet.js";
import { sitePath } from "../shared/addresses.js";
import { keyOf } from "../shared/keys.js";
import { post } from "../shared/post.js";
import { openDialog, switchedOn } from "../shared/preferences.js";
import { watchAnalysis } from "./analysis.js";
import { address, byId, complain, go, goTo, main, wanted } from "./moment.js";
import "../shared/sharing.js";
import { announce, showAlert, showAnswer } from "../board/announcer.js";

const KEYS = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", o: "all-open" };
const SHIFTED_KEYS = { ArrowLeft: "earlier", ArrowRight: "later" };
const playForm = byId("play");
const playButton = playForm.querySelector("button");
let laying = false;

async function follow(place, tell) {
  const reseated = place.seat !== wanted.seat;
  const arrived = go(place, tell);
  if (reseated) watchAnalysis();
  await arrived;
}

async function command(text, tell) {
  const reply = await post(address("/command"), { text });
  if (!reply || reply.refused) return complain(reply);
  showAlert("");
  if (reply.go) return follow(reply.go, tell);
  if (reply.lines) return showAnswer(reply.lines.join("\n"));
  if (reply.command === "rules") return openDialog("rules");
  if (reply.command === "play") return playButton.click();
  location.assign(sitePath("/"));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("main button");
  if (!button) return;
  const { by, move, step, show } = button.dataset;
  if (by || move) goTo(by ? wanted.move + Number(by) : Number(move));
  if (show !== undefined) closeSheet();
  if (step) complain({ refused: main.dataset.lookOnly });
});

byId("slider").addEventListener("input", ({ target }) => {
  // A screen reader speaks this at once, long before the move has been fetched.
  target.setAttribute("aria-valuetext", target.value);
  goTo(Number(target.value));
});
byId("all-open").addEventListener("change", ({ target }) => go({ open: target.checked }, announce));
byId("seat").addEventListener("change", ({ target }) => {
  follow({ seat: Number(target.value), at: main.dataset.at }, announce);
});

byId("command").addEventListener("submit", (event) => {
  event.preventDefault();
  const field = event.target.elements.text;
  command(field.value, showAnswer);
  field.value = "";
});

playForm.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (laying) return;
  if (playButton.getAttribute("aria-disabled") === "true")
    return complain({ refused: playForm.dataset.over });
  laying = true;
  const reply = await post(address("/play"), Object.fromEntries(new FormData(playForm)));
  laying = false;
  if (reply?.go) location.assign(reply.go);
  else complain(reply);
});

document.addEventListener("keydown", (event) => {
  const own = event.target.closest("input:not([type=checkbox]), select, dialog");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (own || modified || event.defaultPrevented || !switchedOn("hotkeys")) return;
  const id = (event.shiftKey ? SHIFTED_KEYS : KEYS)[keyOf(event)];
  if (keyOf(event) === "m" && !event.shiftKey) command("mistake", announce);
  if (!id) return;
  event.preventDefault();
  byId(id).click();
});

applyVariables(main);
showPick(byId("board"));
watchAnalysis();
