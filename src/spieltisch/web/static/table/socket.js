// The line that brings news: a socket or, where none gets through, plain requests. It reconnects by itself.

import { pause } from "../shared/post.js";
import { openPolling, openSocket, reopenSocket } from "./lines.js";

const FIRST_RETRY_MS = 300;
const LAST_RETRY_MS = 5000;
const GONE = [404, 410];
const NO_ROOM = [429, 503];
const NO_ROOM_RETRY_MS = 15000;
const REPLY_MS = 4000;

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
    const line = { heard: false, ask: null };
    newest = line;
    line.close = open(
      `${location.pathname}/live?${query()}`,
      hello,
      (frame, ask) => line === newest && arrived(frame, ask),
      (status) => line === newest && ended(status),
    );
  }

  function arrived(frame, ask) {
    closeOlder();
    newest.heard = true;
    if (ask) newest.ask = ask;
    if (open === reopenSocket) open = openSocket;
    retry = FIRST_RETRY_MS;
    onLink("up");
    onFrame(frame);
  }

  function ended(status) {
    closeOlder();
    newest.ask = null;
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

  // One at a time. Null if no socket is free for it; else it resolves with the reply, or with nothing.
  function command(body) {
    const line = newest;
    const { ask } = line;
    if (!ask) return null;
    line.ask = null;
    return Promise.race([ask(body), pause(REPLY_MS).then(() => null)]).then((reply) => {
      if (reply) line.ask = ask;
      else if (reply === null && line === newest) connect();
      return reply;
    });
  }

  // A phone that slept may hold a socket that is dead without knowing it.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  connect();
  return { connect, command };
}
