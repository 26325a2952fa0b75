// Turns this device's notifications on and off. The browser is asked for its consent only after a tap.

import { sitePath } from "../shared/addresses.js";
import { post } from "../shared/post.js";

const box = document.getElementById("notify");
const note = document.getElementById("notify-note");
const supported = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
let busy = false;

// Another site on this host may have a worker whose scope includes ours.
export async function registered() {
  if (!supported || Notification.permission !== "granted") return undefined;
  const found = await navigator.serviceWorker.getRegistration();
  return found?.scope === location.origin + sitePath("/") ? found : undefined;
}

// Why notifications cannot be had here, if so.
function obstacle() {
  if (!isSecureContext) return note.dataset.insecure;
  // Only iPhones and iPads have this property.
  if (!supported) return navigator.standalone === false ? note.dataset.install : note.dataset.unsupported;
  return Notification.permission === "denied" ? note.dataset.blocked : "";
}

function show(on, problem = obstacle()) {
  box.checked = on;
  box.disabled = !supported;
  note.textContent = problem;
  const possible = supported ? Notification.permission !== "denied" : problem === note.dataset.install;
  document.documentElement.dataset.notifications = on ? "on" : possible ? "off" : "impossible";
}

async function ask(route, subscription) {
  const { endpoint, keys } = subscription?.toJSON() ?? {};
  const reply = await post(sitePath(`/me/notifications/${route}`), { endpoint, ...keys });
  if (reply && !reply.failed) return reply;
  throw Object.assign(new Error(route), { told: reply?.refused ?? note.dataset.offline });
}

const subscribed = async () => (await registered())?.pushManager.getSubscription();

async function turnOn() {
  // Safari asks only while the tap is fresh, so this comes first.
  if (!supported || (await Notification.requestPermission()) !== "granted") return false;
  const { key } = await ask("key");
  await navigator.serviceWorker.register(sitePath("/service-worker.js"));
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that is left over may be another player's, or made with another key.
  await (await subscribed())?.unsubscribe();
  await ask("on", await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
  return true;
}

async function turnOff() {
  await ask("off");
  await (await subscribed())?.unsubscribe();
  return false;
}

// Whether they are as wanted now. If not, the note says why.
export async function setNotifications(wanted) {
  if (busy) return false;
  busy = true;
  try {
    const on = await (wanted ? turnOn() : turnOff());
    show(on, obstacle() || (on === wanted ? "" : note.dataset.unanswered));
  } catch (error) {
    show(!wanted, error.told ?? note.dataset.failed);
  }
  busy = false;
  dispatchEvent(new Event("notifications"));
  if (box.checked === wanted) return true;
  const dialog = note.closest("dialog");
  if (dialog && !dialog.open) dialog.showModal();
  note.focus();
  return false;
}

async function showState() {
  const subscription = await subscribed();
  const on = Boolean(subscription) && (await ask("renew", subscription)).on;
  if (!busy) show(on);
}

if (box) {
  box.addEventListener("click", (event) => (busy ? event.preventDefault() : setNotifications(box.checked)));
  showState().catch(() => show(false));
}
