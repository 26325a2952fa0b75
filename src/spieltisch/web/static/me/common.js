// What a player's own pages share: buttons that post, after a question if they have one, and a line that answers.

import { post } from "../shared/post.js";

const told = document.getElementById("told");
const sure = document.getElementById("sure");
const TOLD_MS = 6000;
let fading = 0;

export function tell(text, { lasting = false } = {}) {
  told.textContent = text;
  clearTimeout(fading);
  if (!lasting) fading = setTimeout(() => told.replaceChildren(), TOLD_MS);
}

function agreed(question) {
  document.getElementById("sure-question").textContent = question;
  sure.returnValue = "";
  sure.showModal();
  return new Promise((resolve) => {
    sure.addEventListener("close", () => resolve(sure.returnValue === "yes"), { once: true });
  });
}

// The reply, or nothing if it failed, which has then been told.
export async function send(path, body, done) {
  const reply = await post(path, body);
  const succeeded = reply && !reply.failed;
  tell(succeeded ? (done ?? "") : (reply?.refused ?? told.dataset.offline));
  return succeeded ? reply : undefined;
}

export function onPosted(handle) {
  let busy = false;
  document.addEventListener("click", async ({ target }) => {
    const button = target.closest("[data-post]");
    if (!button || busy) return;
    const { post: path, question, done } = button.dataset;
    if (question && !(await agreed(question))) return;
    busy = true;
    const reply = await send(path, {}, done);
    busy = false;
    handle(reply);
  });
}
