// For a game over days: what happened since the player's last move, the time left, and the next game.

import { focusHand } from "../board/focus.js";
import { main, shown } from "../board/state.js";
import { sitePath } from "../shared/addresses.js";

const EVERY_MS = 10000;

// As `duration_text` on the server.
function duration(seconds) {
  const hours = Math.ceil(seconds / 3600);
  const [number, unit] =
    hours >= 48
      ? [Math.floor(hours / 24), "day"]
      : hours > 1
        ? [hours, "hour"]
        : [Math.max(0, Math.ceil(seconds / 60)), "minute"];
  return number.toLocaleString(document.documentElement.lang, { style: "unit", unit, unitDisplay: "long" });
}

// data-until is by the server's clock.
export function showTimeLeft() {
  for (const place of document.querySelectorAll("[data-until]")) {
    const left = place.dataset.until - shown.skew - Date.now() / 1000;
    const [clock, text] = [place.querySelector("[data-left]"), duration(left)];
    if (clock.textContent !== text) clock.textContent = text;
    place.querySelector("[data-in-time]").hidden = left <= 0;
    for (const part of place.querySelectorAll("[data-overdue]")) part.hidden = left > 0;
    if (left <= 0) place.hidden = false;
  }
}
setInterval(showTimeLeft, EVERY_MS);

let askedAt = null;

// The link to the next game shows only if people wait for the player at another table.
export async function offerNextGame() {
  const link = document.querySelector("[data-onward]");
  if (!link || askedAt === shown.version) return;
  askedAt = shown.version;
  const awaited = await fetch(sitePath(`/me/awaited?besides=${link.dataset.onward}`))
    .then((response) => response.json())
    .catch(() => false);
  document.documentElement.toggleAttribute("data-awaited", awaited === true);
}

const missed = document.getElementById("missed");
if (missed) {
  // It names cards, so it does not stay in the page. A reload does not bring it up again.
  missed.addEventListener("close", () => {
    history.replaceState({ ...history.state, caughtUp: main.dataset.version }, "");
    missed.remove();
    focusHand();
  });
  addEventListener("pagehide", () => missed.remove());
  if (history.state?.caughtUp === main.dataset.version) missed.remove();
  else missed.showModal();
}
