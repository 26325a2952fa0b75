// Hands in the secret of an invitation or a private link, which only the link's fragment holds.

import { post } from "../shared/post.js";

const form = document.getElementById("door");
const problem = document.getElementById("problem");
const needsSecret = form.querySelector("button");
let busy = false;

if (needsSecret && location.hash.length - 1 < Number(form.dataset.secretLength)) {
  problem.textContent = form.dataset.cutOff;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (busy) return;
  busy = true;
  const { text = "", target = 0, seat } = Object.fromEntries(new FormData(form));
  const reply = await post(location.pathname, {
    secret: location.hash.slice(1),
    text,
    target: Number(target),
    seat: seat ? Number(seat) : null,
  });
  if (reply?.go) return location.replace(reply.go);
  busy = false;
  problem.textContent = reply?.choose ? "" : (reply?.refused ?? form.dataset.offline);
  if (!reply?.choose) return;
  document.getElementById("whose").innerHTML = reply.choose;
  form.querySelector("[name=seat]").focus();
});
