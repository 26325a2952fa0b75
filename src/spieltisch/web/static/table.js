// Puts the server's frames on the page.

import { stayConnected } from "./connection.js";
import { act } from "./controls.js";
import { applyVariables, morph } from "./morph.js";
import { forgetPick, showPick } from "./picks.js";
import { switchedOn } from "./preferences.js";
import { main, shown } from "./shown.js";
import { hideTip, refreshTip } from "./tips.js";
import { announce, chime, forgetSpeech, showAlert } from "./voice.js";

const REGIONS = ["notices", "people", "words", "controls", "menu"];
const TEXTS = ["status", "prompt"];
const WAIT_SHOWN_AFTER = 20;
const byId = (id) => document.getElementById(id);
const [board, log] = ["board", "log"].map(byId);
let wholeMenu = "";
let linked = true;
let byKeyboard = false;
// Set while the next player of a shared device asks for their cards.
let revealing = null;

function forgetPlayer() {
  forgetSpeech();
  hideTip();
  board.replaceChildren();
  byId("command").reset();
}

function extendLog(frame) {
  if (frame.afresh) log.replaceChildren();
  if (frame.log) log.insertAdjacentHTML("beforeend", frame.log);
}

// A pick is a safe place for the focus, since a stray Enter there takes no step.
function nextFocus() {
  const picks = main.dataset.phase === "deciding" ? board.querySelectorAll("[data-pick]") : [];
  const usable = [...picks].find((pick) => pick.offsetParent && pick.ariaDisabled !== "true");
  return main.querySelector("[data-reveal]") ?? (byKeyboard && usable ? usable : byId("status"));
}

function showWait() {
  const notice = byId("wait");
  if (!notice) return;
  const waited = Math.max(0, Date.now() / 1000 + shown.skew - Number(notice.dataset.since));
  const patience = Number(notice.dataset.patience);
  const seconds = String(Math.floor(waited % 60)).padStart(2, "0");
  notice.hidden = waited < Math.min(WAIT_SHOWN_AFTER, patience);
  notice.querySelector("[data-clock]").textContent = `${Math.floor(waited / 60)}:${seconds}`;
  notice.querySelector("[data-before]").hidden = waited >= patience;
  notice.querySelector("[data-after]").hidden = waited < patience;
}

function loadLinks() {
  for (const place of main.querySelectorAll("[data-load]")) {
    act(place.dataset.load, {}, place);
    delete place.dataset.load;
  }
}

function onFrame(frame) {
  if (!("now" in frame)) return;
  const focused = document.activeElement;
  const handedOn = "seat" in frame && frame.seat !== shown.seat;
  const movedOn = handedOn || ("version" in frame && frame.version !== shown.version);
  if (handedOn) forgetPlayer();
  wholeMenu = frame.menu ?? wholeMenu;
  if (movedOn) {
    forgetPick();
    shown.offered = [];
    if (shown.pending !== "resign" || handedOn) shown.pending = null;
    if (!shown.pending) byId("confirm").close();
  }
  for (const key of ["version", "steps", "notes", "seat", "since"]) if (key in frame) shown[key] = frame[key];
  shown.skew = frame.now - Date.now() / 1000;
  revealing = null;
  // A narrowed menu stays until the game moves on.
  const regions = { ...frame, menu: shown.offered.length ? undefined : wholeMenu };
  for (const id of REGIONS) if (regions[id] !== undefined) morph(byId(id), regions[id]);
  for (const id of TEXTS) if (id in frame) byId(id).textContent = frame[id];
  if ("board" in frame) morph(board, frame.board, showPick);
  else showPick(board);
  if (frame.title) document.title = frame.title;
  if (frame.phase === "deciding" && main.dataset.phase !== "deciding" && switchedOn("sound")) chime();
  Object.assign(main.dataset, { version: shown.version, phase: frame.phase ?? main.dataset.phase, live: "" });
  if (movedOn) (byId("ending") ?? byId("hand-over"))?.scrollIntoView({ block: "center" });
  extendLog(frame);
  refreshTip();
  showWait();
  loadLinks();
  if (frame.announce) announce(frame.announce);
  if (focused !== document.body && !(focused.isConnected && focused.getClientRects().length)) {
    nextFocus().focus({ preventScroll: true });
  }
}

function onLink(up) {
  if (up === linked) return;
  linked = up;
  if (!up) delete main.dataset.live;
  showAlert(up ? "" : main.dataset.offline, true);
}

function hello() {
  const read = revealing === null ? { version: shown.steps, notes: shown.notes } : {};
  return { ...read, seat: revealing ?? shown.seat, language: document.documentElement.lang };
}

applyVariables(board);
showPick(board);
setInterval(showWait, 1000);
const reconnect = stayConnected({ hello, onFrame, onLink });

main.addEventListener("click", ({ target, detail }) => {
  byKeyboard = detail === 0;
  const button = target.closest("[data-reveal]");
  if (!button) return;
  revealing = Number(button.dataset.reveal);
  reconnect();
});

// The browser may keep a page that was left, cards and all, for its Back button.
addEventListener("pagehide", () => {
  forgetPlayer();
  for (const id of ["log", "menu", "words", "status", "prompt"]) byId(id).replaceChildren();
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
