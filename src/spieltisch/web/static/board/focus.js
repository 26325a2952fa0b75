// Where the focus goes when what had it is gone, and the shortcuts to the hand and the command field.

import { main } from "./state.js";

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

// The status becomes focusable only when it is needed, since Orca would call it "clickable".
function focusFirst(elements, options) {
  const element = elements.find(seen);
  if (element.id === "status") element.tabIndex = -1;
  element.focus(options);
}

export function keepingFocus(change) {
  const focused = document.activeElement;
  const region = focused.closest("#board, #menu");
  change();
  if (focused === document.body || seen(focused)) return;

  focusFirst(havens(region), { preventScroll: true });
}

export function focusHand() {
  focusFirst(
    [main.querySelector("[data-reveal]"), byId("verdict"), main.querySelector("[data-hand]"), byId("status")],
    {
      preventScroll: true,
    },
  );
}

document.addEventListener("click", ({ target, detail }) => {
  byKeyboard = detail === 0;
  const wanted = target.closest("[data-focus]")?.dataset.focus;
  if (wanted) focusFirst([document.querySelector(wanted), byId("status")]);
});
