// Puts the server's frames on the page.

import "../board/taps.js";
import { noteContents } from "../board/contents.js";
import { keepingFocus } from "../board/focus.js";
import { showChat } from "./bubbles.js";
import { act } from "./controls.js";
import "../board/hotkeys.js";
import { markStep } from "../board/highlight.js";
import { applyVariables, morph } from "../board/morph.js";
import { forgetPick, showPick } from "../board/picks.js";
import { listen } from "./connection.js";
import "../shared/sharing.js";
import { announce, forgetSpeech, refuse, showAnswer, showPrompt } from "../board/announcer.js";
import { main, shown } from "../board/state.js";
import { hideTip, refreshTip } from "../board/tooltips.js";
import { offerNextGame, showTimeLeft } from "./days.js";
import "./orders.js";
import { noticeEnding } from "./ending.js";
import { fitNews } from "./news.js";
import { showCountdown } from "./pace.js";
import { showBoard, showStatus } from "./pause.js";
import { noteSeen } from "./seen.js";
import { signal } from "./signals.js";
import { showWait } from "./waiting.js";

const REGIONS = [
  "notices",
  "news",
  "ending",
  "aids",
  "people",
  "words",
  "memory",
  "controls",
  "menu",
  "speakers",
  "pace",
  "hurrying",
  "standing_orders",
];
const byId = (id) => document.getElementById(id);
const [board, log] = ["board", "log"].map(byId);
const defaultSpeaker = () => document.querySelector("#speaker [selected]");
let wholeMenu = "";

function forgetPlayer() {
  forgetSpeech();
  hideTip();
  for (const id of ["board", "overlay", "news", "words", "memory", "standing_orders"])
    byId(id).replaceChildren();
  byId("command").reset();
}

// All that belonged to the decision before.
function forgetDecision(handedOn) {
  forgetPick();
  if (shown.hinted) showAnswer("");
  shown.hinted = null;
  shown.offered = [];
  if (shown.pending !== "resign" || handedOn) shown.pending = null;
  if (!shown.pending) byId("confirm").close();
}

function loadLinks() {
  for (const place of main.querySelectorAll("[data-load]")) {
    act(place.dataset.load, {}, place);
    delete place.dataset.load;
  }
}

function draw(frame) {
  const handedOn = "seat" in frame && frame.seat !== shown.seat;
  const movedOn = handedOn || ("version" in frame && frame.version !== shown.version);
  if (handedOn) forgetPlayer();
  if (movedOn) forgetDecision(handedOn);
  for (const key of ["version", "notes", "seat", "since", "heard", "prompt", "waiting_since"]) {
    if (key in frame) shown[key] = frame[key];
  }
  shown.skew = frame.now - Date.now() / 1000;
  wholeMenu = frame.menu ?? wholeMenu;
  // A narrowed menu stays until the game moves on.
  const regions = { ...frame, menu: shown.offered.length ? undefined : wholeMenu };
  const speaker = defaultSpeaker();
  for (const id of REGIONS) if (regions[id] !== undefined) morph(byId(id), regions[id]);
  // A name chosen by hand holds until the device is handed on.
  if (defaultSpeaker() && (handedOn || defaultSpeaker() !== speaker)) defaultSpeaker().selected = true;
  if (!shown.pending) showPrompt(shown.prompt);
  noteContents();
  showBoard(frame, handedOn);
  showStatus(frame.status);
  noticeEnding();
  markStep(shown.hinted);
  if (frame.title) document.title = frame.title;
  signal(frame);
  Object.assign(main.dataset, { version: shown.version, phase: frame.phase ?? main.dataset.phase, live: "" });
  if (movedOn) byId("hand-over")?.scrollIntoView({ block: "nearest" });
  if (frame.ending) byId("offer")?.remove();
  if (frame.afresh) log.replaceChildren();
  const told = log.childElementCount;
  if (frame.log) log.insertAdjacentHTML("beforeend", frame.log);
  if (frame.log && !frame.afresh) showChat([...log.children].slice(told));
  if (frame.news) byId("peek").replaceChildren();
  if (frame.news) fitNews();
  refreshTip();
  showWait();
  showTimeLeft();
  offerNextGame();
  showCountdown();
}

applyVariables(board);
showPick(board);
listen((frame) => {
  if (!("now" in frame)) return;
  const seat = shown.seat;
  keepingFocus(() => draw(frame));
  loadLinks();
  noteSeen();
  if (frame.announce) announce(frame.announce);
  // Whoever has left or resigned knows it, and the seat is no person's then.
  const watching = byId("watching")?.dataset;
  if (watching?.people.split(" ").includes(String(seat))) refuse(watching.signedOut);
});

// The browser may keep a page that was left, cards and all, for its Back button.
addEventListener("pagehide", () => {
  forgetPlayer();
  for (const id of ["log", "menu", "status", "prompt"]) byId(id).replaceChildren();
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
