// The player's name, personal link and devices.

import { onPosted, send } from "./common.js";

const rename = document.getElementById("rename");
const link = document.getElementById("personal-link");

function follow(reply) {
  if (reply?.go) return location.assign(reply.go);
  if (!reply) return;
  link.innerHTML = reply.html;
  document.getElementById("devices").innerHTML = reply.devices;
  link.querySelector("input").focus();
}

rename.addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = rename.elements.name;
  const reply = await send(rename.getAttribute("action"), { name: field.value }, rename.dataset.done);
  if (reply) field.value = reply.name;
});

onPosted(follow);
if (location.hash === "#link") link.querySelector("button").click();
