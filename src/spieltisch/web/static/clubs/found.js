// Founds a club.

import { send } from "../me/common.js";

const form = document.getElementById("found");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const reply = await send(form.getAttribute("action"), Object.fromEntries(new FormData(form)));
  if (reply) location.assign(reply.go);
});
