// Keeps a list up to date while its page is open. Its `data-list` is the address to ask.

import { morph } from "../board/morph.js";

const SHOWN_MS = 4000;
const HIDDEN_MS = 30000;

// A game that moves to another group is drawn anew there, and one that is gone hands the focus to the next.
function show(list, html) {
  const focused = document.activeElement;
  const row = list.contains(focused) && focused.closest("li");
  const place = [...list.querySelectorAll("li")].indexOf(row);
  morph(list, html);
  if (!row || focused.isConnected) return;
  const rows = [...list.querySelectorAll("li")];
  const heir = document.getElementById(row.id) ?? rows[place] ?? rows.at(-1) ?? list;
  const control = heir.querySelector("a[href]") ?? document.getElementById("page-title");
  control?.focus({ preventScroll: true });
}

// Returns a function that asks at once. `onRefusal` hears the status of an answer that is no list.
export function keepFresh(list, onNews, onRefusal = () => {}) {
  let asked = 0;
  let timer = 0;

  function askLater() {
    clearTimeout(timer);
    timer = setTimeout(refresh, document.hidden ? HIDDEN_MS : SHOWN_MS);
  }

  async function refresh() {
    const request = ++asked;
    askLater();
    const now = await fetch(list.dataset.list)
      .then((response) => (response.ok ? response.json() : void onRefusal(response.status)))
      .catch(() => null);
    if (!now || request !== asked) return;
    show(list, now.html);
    onNews(now);
  }

  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  askLater();
  return refresh;
}
