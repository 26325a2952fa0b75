// The line that brings news: a socket or, where none gets through, plain requests. It reconnects by itself.

import { openPolling, openSocket, reopenSocket } from "./lines.js";

const FIRST_RETRY_MS = 300;
const LAST_RETRY_MS = 5000;
const GONE = [404, 410];
const NO_ROOM = [429, 503];
const NO_ROOM_RETRY_MS = 15000;

export function stayConnected({ hello, query, onFrame, onLink }) {
  let open = openSocket;
  let newest = null;
  // Closed only when the newest has answered, so that the others never see this seat empty.
  const older = [];
  let timer = 0;
  let retry = FIRST_RETRY_MS;

  function closeOlder() {
    for (const line of older.splice(0)) line.close();
  }

  function connect() {
    clearTimeout(timer);
    if (newest) older.push(newest);
    const line = { heard: false };
    newest = line;
    line.close = open(
      `${location.pathname}/live?${query()}`,
      hello,
      (frame) => line === newest && arrived(frame),
      (status) => line === newest && ended(status),
    );
  }

  function arrived(frame) {
    closeOlder();
    newest.heard = true;
    if (open === reopenSocket) open = openSocket;
    retry = FIRST_RETRY_MS;
    onLink("up");
    onFrame(frame);
  }

  function ended(status) {
    closeOlder();
    // The table is gone or set aside, and its page says so.
    if (GONE.includes(status)) return location.reload();
    const blocked = open !== openPolling && !newest.heard && !status;
    open = blocked ? openPolling : reopenSocket;
    if (blocked) return connect();
    const full = NO_ROOM.includes(status);
    onLink(full ? "full" : "offline");
    timer = setTimeout(connect, (full ? NO_ROOM_RETRY_MS : retry) * (0.5 + Math.random()));
    retry = Math.min(2 * retry, LAST_RETRY_MS);
  }

  // A phone that slept may hold a socket that is dead without knowing it.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  connect();
  return connect;
}
