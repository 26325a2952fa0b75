// Links for other people: the button that copies one, and the dialog with the link to a finished game.

import { post } from "./post.js";
import { openDialog } from "./preferences.js";

// The clipboard API needs HTTPS, which a home network does not have.
function copy(button) {
  document.getElementById(button.dataset.copy).select();
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
  // A screen reader reads the button's new name as the focus comes back.
  button.focus();
}

async function share(path) {
  const reply = await post(path, {});
  const place = document.getElementById("shared");
  if (reply?.html) place.innerHTML = reply.html;
  else place.textContent = reply?.refused ?? place.closest("dialog").dataset.offline;
  openDialog("share");
  place.querySelector("[data-copy]")?.focus();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy], [data-share]");
  if (button?.dataset.copy) copy(button);
  else if (button) share(button.dataset.share);
});
