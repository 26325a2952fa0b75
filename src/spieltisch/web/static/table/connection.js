// This page's line to its table: what it asks for, and what it says when the line is down.

import { announce, showAlert } from "../board/announcer.js";
import { main, shown } from "../board/state.js";
import { prefer, preference } from "../shared/preferences.js";
import { stayConnected } from "./socket.js";

// A shorter break is not worth a word.
const SILENT_MS = 3000;
const panels = [...document.querySelectorAll("[data-panel]")];
let connect = () => {};
let trouble = "";
let troubleTimer = 0;
let troubleTold = false;
// Stands in for the usual greeting, until the frame that it asks for has come.
let afresh = null;

function hello() {
  const read = afresh ?? { version: shown.version, notes: shown.notes, seat: shown.seat };
  return { ...read, language: document.documentElement.lang };
}

function query() {
  const open = panels.filter((panel) => panel.open).map((panel) => ["panel", panel.dataset.panel]);
  return new URLSearchParams(shown.heard === null ? open : [...open, ["heard", shown.heard]]);
}

function onLink(state) {
  const text = state === "up" ? "" : main.dataset[state];
  if (text === trouble) return;
  trouble = text;
  clearTimeout(troubleTimer);
  showAlert(text, true);
  if (text) {
    delete main.dataset.live;
    troubleTimer = setTimeout(() => {
      troubleTold = true;
      announce(text);
    }, SILENT_MS);
  } else if (troubleTold) {
    troubleTold = false;
    announce(main.dataset.online);
  }
}

export function listen(onFrame) {
  connect = stayConnected({
    hello,
    query,
    onLink,
    onFrame(frame) {
      if (frame.afresh) afresh = null;
      onFrame(frame);
    },
  });
}

// The next player of a shared device asks for their cards.
export function reveal(seat) {
  afresh = { seat };
  connect();
}

for (const panel of panels) {
  const name = `panel_${panel.dataset.panel}`;
  let open = preference(name) === "true";
  panel.open = open;
  panel.addEventListener("toggle", () => {
    if (panel.open === open) return;
    open = panel.open;
    prefer(name, open);
    connect();
  });
}

// The server reads these cookies when the socket opens.
addEventListener("prefer", ({ detail: name }) => {
  if (name === "detail" || name === "mute") connect();
});
