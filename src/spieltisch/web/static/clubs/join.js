// Hands in the secret of a club's link, which only the link's fragment holds.

import { post } from "../shared/post.js";

const form = document.getElementById("door");
const name = form.elements.name;
const home = location.pathname.replace(/\/join$/, "");
// What a visitor of the lobby was about to do.
const wanted = new URLSearchParams(location.search);

async function ask(looking) {
  const reply = await post(location.pathname, { secret: location.hash.slice(1), name: name.value, looking });
  document.getElementById("problem").textContent = reply ? (reply.refused ?? "") : form.dataset.offline;
  return reply?.failed ? undefined : reply;
}

async function look() {
  const reply = await ask(true);
  if (reply?.member) return location.replace(home);
  if (reply) document.getElementById("which").innerHTML = reply.html;
  document.getElementById("way-in").hidden = !reply;
  document.getElementById("way-out").hidden = Boolean(reply);
}

async function onward() {
  if (!/^\w+$/.test(wanted.get("table") ?? "")) return wanted.has("lay") ? `${home}/lay` : home;
  const seat = wanted.get("seat") ? Number(wanted.get("seat")) : null;
  return (await post(`${home}/tables/${wanted.get("table")}/sit`, { seat }))?.go ?? home;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await ask(false)) location.replace(await onward());
});
addEventListener("hashchange", look);
look();
