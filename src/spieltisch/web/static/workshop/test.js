// A test asks for one batch of games after another. Each request carries the results so far.

import { pause, post } from "../shared/post.js";
import { announce } from "./announce.js";

const WAIT_MS = 120000;
const RETRY_MS = 3000;
const MOST_TRIES = 10;
const BUSY = [429, 503, undefined];
const button = document.getElementById("run");
const bar = document.getElementById("progress");
const text = document.getElementById("progress-text");
const results = document.getElementById("results");
const offline = document.getElementById("variant").dataset.offline;
// The test that is shown: { address, bot, runs }. A stopped one goes on from its runs.
let shown = null;
let running = null;

export const isRunning = () => running !== null;

function setRunning(token) {
  running = token;
  button.textContent = token ? button.dataset.stop : button.dataset.start;
  bar.hidden = !token;
}

export function stop() {
  setRunning(null);
  text.textContent = shown?.progress ?? "";
}

// For when the variant or the bot has changed, perhaps back to what was tested.
export function compare(address, bot) {
  const stale = shown !== null && (shown.address !== address || shown.bot !== bot);
  if (!stale && (running || !shown)) return;
  stop();
  results.classList.toggle("stale", stale);
  if (stale && shown.runs.length) text.textContent = text.dataset.stale;
}

function show(reply) {
  const done = reply.played === reply.total;
  if (done) announce(`${reply.progress} ${reply.said}`);
  else if (!shown.runs.length) announce(`${text.dataset.early} ${reply.said}`);
  Object.assign(shown, { runs: reply.runs, progress: reply.progress });
  Object.assign(bar, { max: reply.total, value: reply.played });
  text.textContent = reply.progress;
  update(reply.html);
  if (done) stop();
}

// In place where it can, so that a screen reader keeps its place in the figures.
function update(html) {
  const wanted = Object.assign(document.createElement("div"), { innerHTML: html });
  const [olds, news] = [results, wanted].map((root) => [...root.querySelectorAll("li, dd")]);
  if (results.childElementCount !== wanted.childElementCount || olds.length !== news.length) {
    results.replaceChildren(...wanted.childNodes);
    return;
  }
  for (const [index, old] of olds.entries()) {
    if (!old.isEqualNode(news[index])) old.replaceChildren(...news[index].childNodes);
  }
}

export async function start(address, bot) {
  if (shown?.address !== address || shown.bot !== bot) {
    shown = { address, bot, runs: [] };
    results.replaceChildren();
    bar.removeAttribute("value");
  }
  const token = {};
  setRunning(token);
  results.classList.remove("stale");
  text.textContent = text.dataset.starting;
  announce(text.textContent);
  for (let tries = 1; running === token; tries++) {
    const reply = await post(address, { bot, runs: shown.runs }, WAIT_MS);
    if (running !== token) return;
    if (reply && !reply.failed) {
      show(reply);
      tries = 0;
      continue;
    }
    if (tries === MOST_TRIES || !BUSY.includes(reply?.status)) stop();
    text.textContent = reply?.refused ?? offline;
    if (tries === 1 || !running) announce(text.textContent);
    await pause(RETRY_MS);
  }
}
