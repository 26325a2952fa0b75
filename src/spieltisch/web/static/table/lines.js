// The ways to get a table's frames. Each calls `onFrame` for every one and `onEnd` with the HTTP status
// that ended it, if any. Each returns the function that closes it. A socket that takes commands passes
// `onFrame` the function that sends one.

import { pause, post, timeLimit } from "../shared/post.js";

const FIRST_FRAME_MS = 3000;
const SILENCE_MS = 40000;
const PROBE_MS = 10000;
const BAD_GATEWAY = 502;
const UNKNOWN_TICKET_MS = 1000;

export function openSocket(path, hello, onFrame, onEnd) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}`);
  // A proxy may swallow the socket without a word.
  let timer = setTimeout(end, FIRST_FRAME_MS);
  let settle = null;

  // Resolves with the reply, or with nothing if the socket closes first.
  function ask(command) {
    socket.send(JSON.stringify(command));
    return new Promise((resolve) => {
      settle = resolve;
    });
  }

  function close() {
    clearTimeout(timer);
    settle?.();
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function end(status) {
    close();
    onEnd(status);
  }

  socket.onopen = () => socket.send(JSON.stringify(hello()));
  socket.onmessage = ({ data }) => {
    clearTimeout(timer);
    timer = setTimeout(end, SILENCE_MS);
    const message = JSON.parse(data);
    if (message.reply) settle(message.reply);
    else onFrame(message, message.answers && ask);
  };
  socket.onclose = ({ code }) => end(code >= 4000 ? code - 4000 : undefined);
  return close;
}

// After each socket that fails, Firefox holds the next one back for longer, up to a minute. So a plain request
// first finds out whether the server is there.
export function reopenSocket(path, hello, onFrame, onEnd) {
  let wanted = true;
  let close = () => {};
  fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal: timeLimit(PROBE_MS) })
    .then(({ status }) => status < BAD_GATEWAY)
    .catch(() => false)
    .then((answers) => {
      if (wanted && answers) close = openSocket(path, hello, onFrame, onEnd);
      else if (wanted) onEnd(BAD_GATEWAY);
    });
  return () => {
    wanted = false;
    close();
  };
}

export function openPolling(path, hello, onFrame, onEnd) {
  let open = true;

  async function run() {
    for (let ticket = ""; open; ) {
      const reply = await post(path, { ...hello(), ticket });
      if (!open) return;
      if (!reply?.frame) return onEnd(reply?.status);
      onFrame(reply.frame);
      if (ticket && !reply.resumed) await pause(UNKNOWN_TICKET_MS);
      ticket = reply.ticket;
    }
  }

  run();
  return () => {
    open = false;
  };
}
