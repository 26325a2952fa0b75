// Clicks, keys and typed lines on their way to the server.

import { morph } from "./morph.js";
import { post } from "./post.js";
import { openDialog, switchedOn } from "./preferences.js";
import { main, shown } from "./shown.js";
import { announce, refuse, showAlert, showAnswer } from "./voice.js";

const RESEND_MS = 700;
const DOUBLE_CLICK_MS = 350;
const confirmation = document.getElementById("confirm");
let lastClick = 0;

function follow(reply) {
  if (reply.refused) refuse(reply.refused);
  if (reply.lines) showAnswer(reply.lines.join("\n"));
  if (reply.open) openDialog(reply.open);
  if (reply.go) location.assign(reply.go);
}

// A line names the version that it answers, so sending it again can never take a second step.
async function command(text, typed = false) {
  const { version, seat, since, offered, pending } = shown;
  const line = { text, version, seat, since, offered, pending };
  let reply = await post(`${location.pathname}/command`, line);
  const resent = !reply;
  while (!reply) {
    showAlert(main.dataset.offline, true);
    await new Promise((resolve) => setTimeout(resolve, RESEND_MS));
    reply = await post(`${location.pathname}/command`, line);
  }
  // The device has been handed on meanwhile, and the reply is for the last player's eyes.
  if (seat !== shown.seat) return;
  if (resent || reply.taken) showAlert("");
  if (reply.stale && typed && !resent) refuse(main.dataset.stale);
  if (reply.taken) showAnswer("");
  if (version === shown.version) {
    if (!reply.still_pending) shown.pending = reply.pending ?? null;
    shown.offered = reply.menu ? reply.offered : shown.offered;
    if (reply.menu) morph(document.getElementById("menu"), reply.menu);
  }
  if (reply.question && !typed) {
    document.getElementById("question").textContent = reply.question;
    confirmation.returnValue = "2";
    return openDialog("confirm");
  }
  follow(reply);
}

export async function act(action, details = {}, into = null) {
  const reply = await post(`${location.pathname}/${action}`, {
    version: shown.version,
    seat: shown.seat,
    ...details,
  });
  follow(reply ?? { refused: main.dataset.offline });
  if (reply?.html) into.innerHTML = reply.html;
  return reply && !reply.refused;
}

// The clipboard API needs HTTPS, which a home network does not have.
function copy(button) {
  document.getElementById(button.dataset.copy).select();
  if (!document.execCommand("copy")) return;
  button.textContent = button.dataset.done;
  announce(button.dataset.done);
}

document.addEventListener("click", async (event) => {
  const control = event.target.closest("[data-step], [data-command], [data-action], [data-copy]");
  if (!control) return;
  const { step, action, target, text, wanted, into } = control.dataset;
  if (control.dataset.copy) return copy(control);
  if (action) {
    const details = { text, target: Number(target ?? 0), wanted: control.checked ?? wanted !== "false" };
    const place = into && document.getElementById(into);
    if (await act(action, details, place)) place?.querySelector("input").focus();
    return;
  }
  // The second half of a double click may land on another card, which has moved into the first one's place.
  if (event.detail > 1 && event.timeStamp - lastClick < DOUBLE_CLICK_MS) return;
  lastClick = event.timeStamp;
  shown.pending = null;
  command(step ?? control.dataset.command);
});

confirmation.addEventListener("close", () => {
  if (shown.pending && confirmation.returnValue === "1") command("1");
  else shown.pending = null;
});

// A bare number picks from this menu, so it should be in sight.
document.getElementById("command-field").addEventListener("input", () => {
  document.getElementById("all-moves").open = true;
});

document.getElementById("command").addEventListener("submit", (event) => {
  event.preventDefault();
  const field = event.target.elements.text;
  if (field.value.trim()) command(field.value, true);
  field.value = "";
});

document.getElementById("chat").addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = event.target.elements.text;
  const text = field.value;
  field.value = "";
  if (!(await act("chat", { text }))) field.value ||= text;
});

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input:not([type=checkbox]), select, dialog");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !switchedOn("hotkeys"))
    return;
  const keyed = main.querySelectorAll(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  [...keyed].find((button) => button.offsetParent)?.click();
});
