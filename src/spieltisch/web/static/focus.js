// Where the focus goes when what had it is gone, and the shortcuts to the hand and the command field.

import { main } from "./shown.js";

const byId = (id) => document.getElementById(id);
const seen = (element) => element?.isConnected && element.getClientRects().length > 0;
let byKeyboard = false;

// None of these takes a step on a stray Enter.
function havens(region) {
  const picks = byKeyboard && main.dataset.phase === "deciding" && region?.id === "board";
  return [
    main.querySelector("[data-reveal]"),
    byId("verdict"),
    region?.id === "menu" ? region : null,
    ...(picks ? region.querySelectorAll("[data-pick]:not([aria-disabled=true])") : []),
    region?.id === "board" ? region.querySelector("[data-hand]") : null,
    byId("status"),
  ];
}

export function keepingFocus(change) {
  const focused = document.activeElement;
  const region = focused.closest("#board, #menu");
  change();
  if (focused === document.body || seen(focused)) return;

  havens(region).find(seen).focus({ preventScroll: true });
}

document.addEventListener("click", ({ target, detail }) => {
  byKeyboard = detail === 0;
  const wanted = target.closest("[data-focus]")?.dataset.focus;
  if (wanted) [document.querySelector(wanted), byId("status")].find(seen).focus();
});
