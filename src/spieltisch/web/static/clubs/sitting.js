// The buttons that take a seat at a club's open table.

import { send } from "../me/common.js";

export function offerSeats(list, onRefused) {
  list.addEventListener("click", async ({ target }) => {
    const button = target.closest("[data-sit]");
    if (!button) return;
    const reply = await send(button.dataset.sit, { seat: button.value ? Number(button.value) : null });
    if (reply) location.assign(reply.go);
    else onRefused();
  });
}
