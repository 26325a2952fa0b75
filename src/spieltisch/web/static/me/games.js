// Keeps the list of games up to date while it is open.

import { prefer } from "../shared/preferences.js";
import { onPosted, tell } from "./common.js";
import { keepFresh } from "./fresh.js";

const list = document.getElementById("games");
const title = document.title;
let awaited = Number(list.dataset.awaited);
let hadGames = list.querySelector("li") !== null;

function showTitle() {
  document.title = awaited ? `(${awaited}) ${title}` : title;
}

const refresh = keepFresh(list, (now) => {
  if (now.awaited > awaited) tell(list.dataset.news);
  if (now.signed_out && hadGames) tell(now.signed_out, { lasting: true });
  hadGames = list.querySelector("li") !== null;
  awaited = now.awaited;
  showTitle();
  const link = document.getElementById("to-my-games");
  if (!link) return;
  link.textContent = now.your_turn ? link.dataset.turn : link.dataset.usual;
  link.classList.toggle("turn-link", now.your_turn);
  link.classList.toggle("quiet", !now.your_turn);
});

document.querySelector("#keep-link button")?.addEventListener("click", () => {
  prefer("asked_to_keep", true);
  document.getElementById("keep-link").remove();
  list.querySelector("a").focus();
});
onPosted(refresh);
showTitle();
