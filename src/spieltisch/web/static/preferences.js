// Language, colours and name live in cookies, so that the server can draw each page with them.

const YEAR = 365 * 24 * 3600;

function prefer(name, value) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `spieltisch_${name}=${encodeURIComponent(value)}; path=/; max-age=${YEAR}; samesite=lax`;
}

export function openDialog(id) {
  const dialog = document.getElementById(id);
  if (!dialog.open) dialog.showModal();
}

export function switchedOn(name) {
  return document.querySelector(`[data-switch="${name}"]`).checked;
}

for (const box of document.querySelectorAll("[data-switch]")) {
  const kept = document.cookie.match(`spieltisch_${box.dataset.switch}=(\\w+)`);
  if (kept) box.checked = kept[1] === "true";
  box.addEventListener("change", () => prefer(box.dataset.switch, box.checked));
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
