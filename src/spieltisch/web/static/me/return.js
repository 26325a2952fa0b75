// Hands in the code of a personal link, from the link's fragment or as it was typed.

import { post } from "../shared/post.js";

const form = document.getElementById("sign-in");
const { code, same, whose } = form.elements;
const owner = document.getElementById("owner");
let busy = false;

async function ask(looking) {
  if (busy) return;
  busy = true;
  const reply = await post(location.pathname, {
    // A whole link may have been pasted.
    code: code.value.split("#").pop().trim(),
    same_person: same.value && !whose.disabled ? same.value === "true" : null,
    looking,
  });
  if (reply?.done) return location.replace(form.dataset.next);
  busy = false;
  document.getElementById("problem").textContent = reply ? (reply.refused ?? "") : form.dataset.offline;
  owner.hidden = !reply?.name;
  owner.querySelector("bdi").textContent = reply?.name ?? "";
  whose.querySelector("legend").textContent = reply?.question ?? "";
  whose.hidden = !reply?.question;
  whose.disabled = whose.hidden;
  if (!whose.hidden && !looking) same[0].focus();
}

function readLink() {
  if (!location.hash) return;
  code.value = location.hash.slice(1);
  ask(true);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  ask(false);
});
addEventListener("hashchange", readLink);
readLink();
