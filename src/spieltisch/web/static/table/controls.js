// Clicks, keys and typed lines on their way to the server.

import { refuse, showAlert, showAnswer, showPrompt } from "../board/announcer.js";
import { keepingFocus } from "../board/focus.js";
import { markStep } from "../board/highlight.js";
import { morph } from "../board/morph.js";
import { main, shown } from "../board/state.js";
import { openDialog, prefer, switchedOn } from "../shared/preferences.js";
import { reveal, send } from "./connection.js";

const byId = (id) => document.getElementById(id);
const confirmation = byId("confirm");

function follow(reply) {
  if (reply.refused) refuse(reply.refused);
  if (reply.lines) showAnswer(reply.lines.join("\n"));
  if (reply.open) openDialog(reply.open);
  if (reply.go) location.assign(reply.go);
  if ("reveal" in reply) reveal(reply.reveal);
  if (reply.detail) prefer("detail", reply.detail);
  if (reply.mute) {
    prefer("mute", reply.muted);
    showAnswer(switchedOn("mute") ? main.dataset.muted : main.dataset.unmuted);
  }
}

// While a step waits for its confirmation, the field's label asks for that.
function awaitConfirmation(step, prompt) {
  shown.pending = step ?? null;
  showPrompt(step ? prompt : shown.prompt);
}

function dismissOffer() {
  const offer = byId("offer");
  if (!offer) return;
  prefer(offer.dataset.met, true);
  keepingFocus(() => offer.remove());
}

// What a reply means for the decision that it was about.
function keep(reply) {
  if (!reply.still_pending && !reply.failed) awaitConfirmation(reply.pending, reply.prompt);
  if (reply.menu) {
    shown.offered = reply.offered;
    keepingFocus(() => morph(byId("menu"), reply.menu));
  }
  if (reply.hinted) {
    shown.hinted = reply.hinted;
    markStep(reply.hinted);
  }
}

// A line names the version that it answers, so sending it again can never take a second step.
async function command(text, typed = false) {
  const { version, seat, since, offered, pending, hinted } = shown;
  const line = { text, version, seat, since, offered, pending, hinted };
  const reply = await send("command", line);
  // The device has been handed on meanwhile, and the reply is for the last player's eyes.
  if (seat !== shown.seat) return;
  if (reply.taken) showAlert("");
  if (reply.stale && typed && !reply.resent) refuse(main.dataset.stale);
  if (reply.failed && typed) giveBack(byId("command-field"), text);
  if (reply.taken) {
    keepingFocus(() => showAnswer(""));
    dismissOffer();
  }
  if (version === shown.version) keep(reply);
  // The frame came first, and a frame leaves the question about resigning open.
  else if (reply.taken && pending === shown.pending) awaitConfirmation(null);
  if (reply.question && !typed) {
    byId("question").textContent = reply.question;
    confirmation.returnValue = "2";
    return openDialog("confirm");
  }
  follow(reply);
}

// Before whatever has been typed since.
function giveBack(field, text) {
  field.value = field.value ? `${text} ${field.value}` : text;
}

export async function act(action, details = {}, into = null) {
  const { version, seat } = shown;
  const reply = await send(action, { version, seat, ...details });
  // Once the device has been handed on, an answer is not for these eyes.
  follow(seat === shown.seat ? reply : { ...reply, lines: null });
  if (reply.html) into.innerHTML = reply.html;
  return !reply.refused;
}

async function press(control) {
  if (control.hasAttribute("aria-busy")) return;
  if (control.dataset.busy && !control.hasAttribute("aria-disabled")) {
    control.setAttribute("aria-busy", true);
    showAnswer(control.dataset.busy);
  }
  awaitConfirmation(null);
  await command(control.dataset.step ?? control.dataset.command);
  control.removeAttribute("aria-busy");
  if (byId("answer").textContent.trim() === control.dataset.busy) showAnswer("");
}

document.addEventListener("click", async (event) => {
  if (event.target.closest("#offer button")) return dismissOffer();
  const control = event.target.closest("[data-step], [data-command], [data-action], [data-reveal]");
  if (!control) return;
  const { action, target, text, wanted, into } = control.dataset;
  if (control.dataset.reveal) return reveal(Number(control.dataset.reveal));
  if (action) {
    const details = { text, target: Number(target ?? 0), wanted: control.checked ?? wanted !== "false" };
    const place = into && byId(into);
    if (await act(action, details, place)) place?.querySelector("input").focus();
    return;
  }
  press(control);
});

byId("menu-resign").addEventListener("click", () => {
  byId("settings").close();
  byId("resign").click();
});

confirmation.addEventListener("close", () => {
  if (shown.pending && confirmation.returnValue === "1") command("1");
  else awaitConfirmation(null);
});

// A bare number picks from this menu, so it should be in sight.
byId("command-field").addEventListener("input", () => {
  byId("all-moves").open = true;
});

byId("command").addEventListener("submit", (event) => {
  event.preventDefault();
  const field = event.target.elements.text;
  if (field.value.trim()) command(field.value, true);
  field.value = "";
});

byId("chat").addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = event.target.elements.text;
  const text = field.value;
  field.value = "";
  const speaker = event.target.elements.speaker;
  const seat = speaker ? Number(speaker.value) : shown.seat;
  if (!(await act("chat", { text, seat }))) giveBack(field, text);
});
