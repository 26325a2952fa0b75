// The socket that brings news. It reconnects by itself and says how far the page has read.

const SILENCE_MS = 40000;
const FIRST_RETRY_MS = 300;
const LAST_RETRY_MS = 5000;
const NO_ROOM = [4429, 4503];
const NO_ROOM_RETRY_MS = 15000;

export function stayConnected({ hello, query, onFrame, onLink }) {
  let socket = null;
  let timer = 0;
  let retry = FIRST_RETRY_MS;

  function again(delay) {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  }

  function connect() {
    const old = socket;
    const own = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/live?${query()}`);
    socket = own;
    again(SILENCE_MS);
    own.onopen = () => own.send(JSON.stringify(hello()));
    own.onmessage = ({ data }) => {
      if (own !== socket) return own.close();
      // Closed only now, so that the others never see this seat empty.
      old?.close();
      retry = FIRST_RETRY_MS;
      again(SILENCE_MS);
      onLink("up");
      onFrame(JSON.parse(data));
    };
    own.onclose = ({ code }) => {
      if (own !== socket) return;
      old?.close();
      // The table is gone or set aside, and its page says so.
      if (code === 4404 || code === 4410) return location.reload();
      const full = NO_ROOM.includes(code);
      onLink(full ? "full" : "offline");
      again((full ? NO_ROOM_RETRY_MS : retry) * (0.5 + Math.random()));
      retry = Math.min(2 * retry, LAST_RETRY_MS);
    };
  }

  // A phone that slept may hold a socket that is dead without knowing it.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  connect();
  return connect;
}
