// This page's line to its table: what it asks for, and what it says when the line is down.

import { announce, showLastingAlert } from "../board/announcer.js";
import { main, shown } from "../board/state.js";
import { postUntilAnswered } from "../shared/post.js";
import { prefer, preference } from "../shared/preferences.js";
import { stayConnected } from "./socket.js";

// A shorter break is not worth a word.
const SILENT_MS = 3000;
const panels = [...document.querySelectorAll("[data-panel]")];
let connect = () => {};
let commandOnSocket = () => null;
let link = "up";
let unanswered = 0;
let trouble = "";
let troubleTimer = 0;
let troubleTold = false;
// A reply may tell of a line of chat before a frame does. The same words after that are a new line.
let notesStored = 0;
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

// The one place that says that the connection is lost, so that it is also taken back.
function showTrouble() {
  const text = link !== "up" ? main.dataset[link] : unanswered ? main.dataset.offline : "";
  if (text === trouble) return;
  trouble = text;
  clearTimeout(troubleTimer);
  showLastingAlert(text);
  if (text) {
    troubleTimer = setTimeout(() => {
      troubleTold = true;
      announce(text);
    }, SILENT_MS);
  } else if (troubleTold) {
    troubleTold = false;
    announce(main.dataset.online);
  }
}

function onLink(state) {
  link = state;
  if (state !== "up") delete main.dataset.live;
  showTrouble();
}

function onTrouble(lost) {
  unanswered += lost ? 1 : -1;
  // The server is back, so the line need not wait for its next try.
  if (!lost && link === "offline") connect();
  showTrouble();
}

// It is sent again until it is answered, so the server must take it only once.
export async function send(route, body) {
  const whole = { ...body, first_sent: Math.max(shown.notes, notesStored) };
  const asked = route === "command" && commandOnSocket(whole);
  const reply = (asked && (await asked)) || {
    resent: Boolean(asked),
    ...(await postUntilAnswered(`${location.pathname}/${route}`, whole, onTrouble)),
  };
  notesStored = reply.notes ?? notesStored;
  return reply;
}

export function listen(onFrame) {
  ({ connect, command: commandOnSocket } = stayConnected({
    hello,
    query,
    onLink,
    onFrame(frame) {
      if (frame.afresh) afresh = null;
      onFrame(frame);
    },
  }));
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

// The server reads these settings when the socket opens.
addEventListener("prefer", ({ detail: name }) => {
  if (name === "detail" || name === "mute") connect();
});
