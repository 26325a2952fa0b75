// Shows how long someone has kept the table waiting, and says when a bot may sit in.

import { announce } from "../board/announcer.js";
import { main, shown } from "../board/state.js";

const SHOWN_AFTER = 20;
let announced = 0;

export function showWait() {
  const notice = document.getElementById("wait");
  if (!notice || !shown.waiting_since) return false;
  const waited = Math.max(0, Date.now() / 1000 + shown.skew - shown.waiting_since);
  const patience = Number(notice.dataset.patience);
  const seconds = String(Math.floor(waited % 60)).padStart(2, "0");
  notice.hidden = waited < Math.min(SHOWN_AFTER, patience);
  notice.querySelector("[data-clock]").textContent = `${Math.floor(waited / 60)}:${seconds}`;
  notice.querySelector("[data-before]").hidden = waited >= patience;
  notice.querySelector("[data-after]").hidden = waited < patience;
  return waited >= patience && notice;
}

setInterval(() => {
  const overdue = showWait();
  // The first frame would replace it with the status.
  if (!overdue || !("live" in main.dataset) || announced === shown.waiting_since) return;
  announced = shown.waiting_since;
  announce(overdue.dataset.due);
}, 1000);
