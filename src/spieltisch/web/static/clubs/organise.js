// The organiser's tools.

import { onPosted, send } from "../me/common.js";

const link = document.getElementById("club-link");
const rename = document.getElementById("rename");

onPosted((reply) => {
  if (reply?.go) return location.assign(reply.go);
  if (!reply) return;
  link.innerHTML = reply.html;
  if (reply.removed) document.getElementById(`member-${reply.removed}`).remove();
  (reply.removed ? document.getElementById("members-title") : link.querySelector("input")).focus();
});

rename.addEventListener("submit", async (event) => {
  event.preventDefault();
  const name = rename.elements.name.value;
  const reply = await send(rename.getAttribute("action"), { name }, rename.dataset.done);
  if (reply) document.querySelector("#page-title bdi").textContent = reply.name;
});

if (location.hash === "#link") link.querySelector("button").click();
