// Shows a new line of chat at the element that has its seat as data-plate, and counts those not yet seen.

import { sideInSight } from "../board/sheet.js";
import { shown } from "../board/state.js";
import { switchedOn } from "../shared/preferences.js";

const LEAST_MS = 4000;
const MS_A_LETTER = 50;
const GAP = 7;
const [board, overlay, unread] = ["board", "overlay", "unread"].map((id) => document.getElementById(id));
const bubbles = new Map();

function place(bubble, plate) {
  const room = overlay.getBoundingClientRect();
  const at = plate?.getBoundingClientRect();
  const [width, height] = [bubble.offsetWidth, bubble.offsetHeight];
  const middle = at ? at.x + at.width / 2 - room.x : room.width / 2;
  const left = Math.max(4, Math.min(middle - width / 2, room.width - width - 4));
  const above = at && at.y - room.y > room.height / 2;
  const top = !at ? GAP : above ? at.top - room.y - height - GAP : at.bottom - room.y + GAP;
  Object.assign(bubble.style, { left: `${left}px`, top: `${top}px` });
  bubble.style.setProperty("--tail", `${Math.max(14, Math.min(middle - left, width - 14))}px`);
  if (at) bubble.dataset.side = above ? "above" : "below";
}

function showBubble(line) {
  const { seat } = line.dataset;
  const plate = [...board.querySelectorAll(`[data-plate="${seat}"]`)].find((each) => each.offsetParent);
  const text = document.createElement("span");
  text.append(...line.cloneNode(true).childNodes);
  const bubble = Object.assign(document.createElement("div"), { className: "bubble" });
  bubble.append(text);
  bubbles.get(seat)?.remove();
  bubbles.set(seat, bubble);
  overlay.append(bubble);
  place(bubble, plate);
  setTimeout(() => bubble.remove(), LEAST_MS + MS_A_LETTER * Math.min(text.textContent.length, 120));
}

function showUnread(count) {
  unread.hidden = !count;
  unread.firstElementChild.textContent = count;
}

// Takes the log's new lines.
export function showChat(lines) {
  for (const line of lines.filter((line) => line.matches(".chat"))) {
    if (!switchedOn("mute")) showBubble(line);
    const own = line.dataset.seat === String(shown.seat);
    if (!own && !sideInSight()) showUnread(Number(unread.firstElementChild.textContent) + 1);
  }
}

addEventListener("sheet", () => showUnread(0));
