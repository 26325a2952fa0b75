// The form of standing orders. It is sent whole, since half of a change could already answer a card.

import { act } from "./controls.js";

const dialog = document.getElementById("orders-dialog");

// The reply is shown on the page behind them.
function closeDialogs() {
  for (const open of document.querySelectorAll("dialog[open]")) open.close();
}

dialog.addEventListener("submit", (event) => {
  if (event.target.id !== "orders-form") return;
  event.preventDefault();
  const answers = Object.fromEntries([...new FormData(event.target)].filter(([, answer]) => answer));
  closeDialogs();
  act("orders", { answers });
});

dialog.addEventListener("click", ({ target }) => {
  if (target.closest("[data-closes]")) closeDialogs();
  if (target.id !== "usual-orders") return;
  for (const select of dialog.querySelectorAll("select")) select.value = select.dataset.usual;
});

// It opens on the orders that are in force.
document.addEventListener("click", ({ target }) => {
  if (target.closest('[data-open="orders-dialog"]')) document.getElementById("orders-form")?.reset();
});
