// Language, colours and name live in cookies, so that the server can draw each page with them.

const YEAR = 365 * 24 * 3600;

export function preference(name) {
  return document.cookie.match(`spieltisch_${name}=(\\w+)`)?.[1];
}

// Sets the cookie and its control in the settings, and tells the window with a "prefer" event.
export function prefer(name, value) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `spieltisch_${name}=${encodeURIComponent(value)}; path=/; max-age=${YEAR}; samesite=lax`;
  show(name, String(value));
  dispatchEvent(new CustomEvent("prefer", { detail: name }));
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
  prefer(choice.dataset.prefer, choice.value);
  if (choice.dataset.prefer === "language") return location.reload();
  document.documentElement.dataset.theme = choice.value;
  for (const other of choice.parentElement.elements) other.setAttribute("aria-pressed", other === choice);
});

document.addEventListener("submit", ({ target }) => {
  const name = target.querySelector("[data-own-name]")?.value.trim();
  if (name) prefer("name", name);
});
