// The server keeps a player's settings. Until it has answered, a cookie carries a new one with every request.

import { sitePath } from "./addresses.js";
import { post } from "./post.js";

const YEAR = 365 * 24 * 3600;
const preferences = JSON.parse(document.body.dataset.preferences);
// One at a time, so that the last choice is the one that is kept.
let sending = Promise.resolve();

export function preference(name) {
  return preferences[name];
}

function setCookie(name) {
  const value = encodeURIComponent(preferences[name]);
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `spieltisch_${name}=${value}; path=${sitePath("/")}; max-age=${YEAR}; samesite=lax`;
}

// Sets its control in the settings, and tells the window with a "prefer" event. Resolves once it is stored.
export function prefer(name, value) {
  preferences[name] = String(value);
  setCookie(name);
  sending = sending.then(() => {
    // The answer before this one has deleted the cookie.
    setCookie(name);
    return post(sitePath("/me/settings"), { name, value: preferences[name] });
  });
  show(name, preferences[name]);
  dispatchEvent(new CustomEvent("prefer", { detail: name }));
  return sending;
}

function show(name, value) {
  for (const input of document.querySelectorAll("#settings input")) {
    if (input.dataset.switch === name) input.checked = value === "true";
    if (input.name === name) input.checked = input.value === value;
  }
}

export function openDialog(id) {
  const dialog = document.getElementById(id);
  if (!dialog.open) dialog.showModal();
}

export function switchedOn(name) {
  return document.querySelector(`[data-switch="${name}"]`).checked;
}

for (const box of document.querySelectorAll("[data-switch]")) {
  const kept = preference(box.dataset.switch);
  if (kept) show(box.dataset.switch, kept);
  box.addEventListener("change", () => prefer(box.dataset.switch, box.checked));
}
for (const radio of document.querySelectorAll("#settings [type=radio]")) {
  radio.addEventListener("change", () => prefer(radio.name, radio.value));
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-open]");
  const choice = target.closest("[data-prefer]");
  if (opener) openDialog(opener.dataset.open);
  if (!choice) return;
  const stored = prefer(choice.dataset.prefer, choice.value);
  if (choice.dataset.prefer === "language") return stored.then(() => location.reload());
  document.documentElement.dataset.theme = choice.value;
  for (const other of choice.parentElement.elements) other.setAttribute("aria-pressed", other === choice);
});
