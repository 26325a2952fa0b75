// The server checks the form after each change. The address, the links and the test then follow it.

import { pause, post } from "../shared/post.js";
import { announce } from "./announce.js";
import { drawFields, fields, markFault, replaceCards } from "./fields.js";
import * as test from "./test.js";

const SETTLE_MS = 150;
const form = document.getElementById("variant");
const notice = document.getElementById("notice");
const uses = document.getElementById("uses");
const bot = document.getElementById("bot");
let state = JSON.parse(form.dataset.state);
let changes = 0;
// The check of the last change, until it is answered.
let checking = null;

const testAddress = () => `${form.dataset.address}/test${state.query}`;
const troubles = () => (state.fault ? [state.fault] : state.warnings);
const item = (textContent, className = "") =>
  Object.assign(document.createElement("li"), { textContent, className });

function show() {
  for (const [name, html] of Object.entries(state.cards)) replaceCards(name, html);
  drawFields();
  markFault(state);
  const differences =
    state.fault || state.differences.length ? state.differences : [notice.dataset.unchanged];
  notice.textContent = (troubles().length ? troubles() : differences).join(" ");
  notice.className = state.fault ? "problem" : state.warnings.length ? "caution" : "";
  document
    .getElementById("differences")
    .replaceChildren(
      ...troubles().map((text) => item(text, notice.className)),
      ...differences.map((text) => item(text)),
    );
  for (const use of uses.querySelectorAll("[data-path]")) {
    if (use.matches("a")) use.href = use.dataset.path + state.query;
    else use.dataset.share = use.dataset.path + state.query;
  }
  for (const use of document.querySelectorAll("#uses :is(a, button), #run, #jump")) {
    use.setAttribute("aria-disabled", Boolean(state.fault));
  }
  test.compare(testAddress(), bot.value);
  form.dispatchEvent(new CustomEvent("checked", { detail: state }));
}

async function check(change) {
  await pause(SETTLE_MS);
  const reply = change === changes ? await post(`${form.dataset.address}/check`, { fields: fields() }) : null;
  if (change !== changes) return checking;
  checking = null;
  const before = { troubles: troubles().join(), query: state.query };
  const fault = reply?.refused ?? form.dataset.offline;
  state = reply && !reply.failed ? reply : { ...state, fault, options: [], differences: [], unchecked: true };
  if (state.query !== before.query) history.replaceState(null, "", form.dataset.address + state.query);
  show();
  // A field speaks its own value, but a stepper's button does not.
  if (troubles().join() !== before.troubles || document.activeElement.matches("[data-by], body")) {
    announce(notice.textContent);
  }
}

function changed() {
  drawFields();
  checking = check(++changes);
}

// Whether the form, as it stands now, is a game.
async function isSound() {
  if (state.unchecked && !checking) changed();
  await checking;
  if (state.fault) announce(state.fault);
  return !state.fault;
}

form.addEventListener("input", changed);
bot.addEventListener("change", () => test.compare(testAddress(), bot.value));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!(await isSound())) return;
  if (!test.isRunning()) test.start(testAddress(), bot.value);
  document.getElementById("test-title").focus({ preventScroll: true });
  const panel = document.getElementById("test");
  const { top } = panel.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) panel.scrollIntoView();
});

document.getElementById("run").addEventListener("click", async () => {
  if (test.isRunning()) test.stop();
  else if (await isSound()) test.start(testAddress(), bot.value);
});

// A click waits for the check of the last change.
uses.addEventListener("click", async (event) => {
  const use = event.target.closest("a, button");
  if (!use || !(checking || state.fault)) return;
  event.preventDefault();
  event.stopPropagation();
  if (await isSound()) use.click();
});

document.getElementById("play").addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of new URLSearchParams(state.query)) formData.set(name, value);
});

show();
