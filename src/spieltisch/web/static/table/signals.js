// What tells a player who looks elsewhere: the sounds, and the tab's icon.

import { play } from "../board/sound.js";
import { main } from "../board/state.js";
import { sitePath } from "../shared/addresses.js";

const MY_TURN = ["deciding", "handing-over"];
const icon = document.querySelector("link[rel=icon]");
const usualIcon = icon.getAttribute("href");
let phase = main.dataset.phase;

export function signal(frame) {
  const before = phase;
  phase = frame.phase ?? phase;
  const mine = MY_TURN.includes(phase);
  const ended = phase === "over" && before !== "over";
  play(frame.sounds, ended ? "end" : mine && !MY_TURN.includes(before) ? "turn" : "");
  const address = mine ? sitePath("/static/table/my-turn.svg") : usualIcon;
  if (icon.getAttribute("href") !== address) icon.setAttribute("href", address);
}
