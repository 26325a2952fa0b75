// The moment that a review shows. Wishes may come faster than replies; only the newest is fetched.

import { announce, showAlert, showAnswer, showPrompt } from "../board/announcer.js";
import { markStep } from "../board/highlight.js";
import { morph } from "../board/morph.js";
import { forgetPick, showPick } from "../board/picks.js";
import { hideTip } from "../board/tooltips.js";
import { timeLimit } from "../shared/post.js";

export const byId = (id) => document.getElementById(id);
export const main = byId("table");
const slider = byId("slider");

export const wanted = {
  seat: Number(main.dataset.seat),
  move: Number(main.dataset.move),
  open: byId("all-open").checked,
};
export const shown = { ...wanted, judged: false };
let fetching = false;
let again = false;
let tell = null;

export function address(route) {
  const moment = wanted.at ? `at=${wanted.at}` : `move=${wanted.move}`;
  return `${location.pathname}${route}?seat=${wanted.seat}&${moment}${wanted.open ? "&open=1" : ""}`;
}

// As `post`: the reply, `{ refused }`, or undefined if the server cannot be reached.
export async function get(path) {
  try {
    const response = await fetch(path, { signal: timeLimit(20000) });
    const reply = await response.json();
    return response.ok ? reply : { refused: reply.message };
  } catch {
    return undefined;
  }
}

export function complain(reply) {
  const text = reply?.refused ?? main.dataset.offline;
  showAlert(text);
  announce(text);
}

export function showRegions(regions) {
  const focused = document.activeElement;
  for (const [id, html] of Object.entries(regions))
    morph(byId(id), html, id === "board" ? showPick : undefined);
  if (focused !== document.body && !(focused.isConnected && focused.getClientRects().length)) {
    byId("status").focus({ preventScroll: true });
  }
}

function showControls(moment) {
  Object.assign(slider, { max: moment.moves, value: wanted.move });
  slider.setAttribute("aria-valuetext", wanted.move);
  byId("seat").value = wanted.seat;
  byId("all-open").checked = wanted.open;
  showPrompt(moment.place);
  byId("play").querySelector("button").setAttribute("aria-disabled", !moment.playable);
}

function show(moment) {
  const moved = moment.move !== shown.move || moment.seat !== shown.seat;
  Object.assign(shown, moment);
  if (moved) forgetPick();
  if (moved) hideTip();
  showRegions(moment.regions);
  markStep(moment.best);
  showControls(moment);
  Object.assign(main.dataset, { seat: moment.seat, move: moment.move, at: moment.at });
  for (const button of main.querySelectorAll("[data-show]")) {
    if (Number(button.dataset.move) === moment.move) button.setAttribute("aria-current", "step");
    else button.removeAttribute("aria-current");
  }
}

// Browsers limit how often a page may change its address, which a held key would exceed.
let addressTimer = 0;
function keepAddress() {
  const link = byId("link");
  const href = new URL(address(""), link.value).href;
  if (href !== link.value) byId("copy").textContent = byId("copy").dataset.label;
  link.value = href;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", address("")), 300);
}

// `how` tells the player of the new moment. Without one the page only catches up.
export async function go(change, how = null) {
  Object.assign(wanted, change.move && { at: null }, change);
  tell = how ?? tell;
  again = true;
  if (fetching) return;
  fetching = true;
  let reply;
  while (again) {
    again = false;
    reply = await get(address("/moment"));
    if (reply?.regions) show(reply);
  }
  fetching = false;
  Object.assign(wanted, { seat: shown.seat, move: shown.move, open: shown.open, at: null });
  if (shown.regions) showControls(shown);
  keepAddress();
  if (!reply?.regions) complain(reply);
  else if (tell) {
    showAlert("");
    showAnswer("");
    tell(reply.announce);
  }
  tell = null;
}

export function goTo(move) {
  const within = Math.max(1, Math.min(move, Number(slider.max)));
  if (within !== wanted.move) return go({ move: within }, announce);
  announce(byId("status").textContent);
}
