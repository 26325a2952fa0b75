// Keeps the list of games up to date while it is open.

import { morph } from "../board/morph.js";
import { prefer } from "../shared/preferences.js";
import { onPosted, tell } from "./common.js";

const SHOWN_MS = 4000;
const HIDDEN_MS = 30000;
const list = document.getElementById("games");
const title = document.title;
let awaited = Number(list.dataset.awaited);
let asked = 0;
let timer = 0;

function showTitle() {
  document.title = awaited ? `(${awaited}) ${title}` : title;
}

// A game that moves to another group is drawn anew there, and one that is gone hands the focus to the next.
function show(html) {
  const focused = document.activeElement;
  const row = list.contains(focused) && focused.closest("li");
  const place = [...list.querySelectorAll("li")].indexOf(row);
  morph(list, html);
  if (!row || focused.isConnected) return;
  const rows = [...list.querySelectorAll("li")];
  const heir = document.getElementById(row.id) ?? rows[place] ?? rows.at(-1) ?? list;
  (heir.querySelector("a") ?? document.getElementById("page-title"))?.focus({ preventScroll: true });
}

function askLater() {
  clearTimeout(timer);
  timer = setTimeout(refresh, document.hidden ? HIDDEN_MS : SHOWN_MS);
}

async function refresh() {
  const request = ++asked;
  askLater();
  const now = await fetch(list.dataset.list)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  if (!now || request !== asked) return;
  show(now.html);
  if (now.awaited > awaited) tell(list.dataset.news);
  awaited = now.awaited;
  showTitle();
  const link = document.getElementById("to-my-games");
  if (!link) return;
  link.textContent = now.your_turn ? link.dataset.turn : link.dataset.usual;
  link.classList.toggle("turn-link", now.your_turn);
  link.classList.toggle("quiet", !now.your_turn);
}

document.querySelector("#keep-link button")?.addEventListener("click", () => {
  prefer("asked_to_keep", true);
  document.getElementById("keep-link").remove();
  list.querySelector("a").focus();
});
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
onPosted(refresh);
showTitle();
askLater();
