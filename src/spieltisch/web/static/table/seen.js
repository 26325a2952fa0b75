// Tells the server what this player has seen, so that none of their devices is notified of it.

import { registered, setNotifications } from "../app/notifications.js";
import { announce } from "../board/announcer.js";
import { keepingFocus } from "../board/focus.js";
import { post } from "../shared/post.js";

// Well within the time for which the server holds news back.
const GATHER_MS = 1500;
const plays = Boolean(document.getElementById("notify"));
let wanted = plays;
let timer = 0;

async function report() {
  clearTimeout(timer);
  timer = 0;
  wanted = (await post(`${location.pathname}/seen`, {}))?.again ?? wanted;
  const tag = location.pathname.split("/").pop();
  for (const stale of (await (await registered())?.getNotifications({ tag })) ?? []) stale.close();
}

export function noteSeen() {
  if (wanted && !timer && !document.hidden) timer = setTimeout(report, GATHER_MS);
}

// Notifications may have been turned on meanwhile.
function lookAgain() {
  wanted = plays;
  noteSeen();
}

addEventListener("notifications", lookAgain);
document.addEventListener("visibilitychange", () => (document.hidden ? timer && report() : lookAgain()));
document.addEventListener("click", async ({ target }) => {
  const offer = target.closest("[data-notify]");
  if (!offer || !(await setNotifications(true))) return;
  const textContent = offer.dataset.notify;
  keepingFocus(() => offer.replaceWith(Object.assign(document.createElement("p"), { textContent })));
  announce(textContent);
});
