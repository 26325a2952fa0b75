// Plays sounds, if they are switched on.

import { switchedOn } from "../shared/preferences.js";
import { synthesise } from "./synth.js";

// Of events that come together, only the weightiest is heard.
const BY_WEIGHT = ["card", "capture", "bomb"];
// The least time between the starts of two sounds, in seconds.
const GAP = 0.22;
let audio;
let last = { name: "", time: -GAP };

// WebKit lets a context start only during a tap or a key press, and may suspend it again at any time.
function unlock() {
  // compat-ignore: without it, every event is tried
  if (!switchedOn("sound") || navigator.userActivation?.isActive === false) return;
  audio ??= new AudioContext();
  return audio.resume();
}

function start(name) {
  last = { name, time: Math.max(audio.currentTime, last.time + GAP) };
  synthesise(audio, name, last.time);
}

// The sound of these events, and after it "turn" or "end". Nothing piles up: a sound that would come late is dropped.
export function play(events = [], signal = "") {
  if (audio?.state !== "running" || !switchedOn("sound")) return;
  const event = BY_WEIGHT.findLast((name) => events.includes(name));
  if (event && last.time <= audio.currentTime) start(event);
  if (signal && (signal !== last.name || last.time <= audio.currentTime)) start(signal);
}

for (const type of ["click", "touchend", "keydown"]) addEventListener(type, unlock, { capture: true });
addEventListener("prefer", ({ detail }) => detail === "sound" && unlock()?.then(() => play([], "turn")));
