// Links for other people: the buttons that copy or send one, and the dialog with the link to a finished game.

import { post } from "./post.js";
import { openDialog } from "./preferences.js";

// The clipboard API needs HTTPS, which a home network does not have.
function copy(button) {
  document.getElementById(button.dataset.copy).select();
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
  // A screen reader reads the button's new name as the focus comes back.
  button.focus();
}

// compat-ignore: without it the button is not shown
const send = navigator.share?.bind(navigator);
document.documentElement.toggleAttribute("data-sends", Boolean(send));

async function share(path) {
  const reply = await post(path, {});
  const place = document.getElementById("shared");
  if (reply?.html) place.innerHTML = reply.html;
  else place.textContent = reply?.refused ?? place.closest("dialog").dataset.offline;
  openDialog("share");
  place.querySelector("[data-copy]")?.focus();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy], [data-send], [data-share]");
  if (button?.dataset.copy) copy(button);
  // It fails when the player closes the list of apps.
  else if (button?.dataset.send)
    send({ url: document.getElementById(button.dataset.send).value }).catch(() => {});
  else if (button) share(button.dataset.share);
});
