// Asks for the analysis of the chosen seat, and shows it as it grows.

import { announce, showLastingAlert } from "../board/announcer.js";
import { pause, post } from "../shared/post.js";
import { address, byId, get, go, main, shown, showRegions, wanted } from "./moment.js";

const POLL_MS = 700;
let watching = 0;
let lost = false;
// The page moves to the turning point only while nobody has chosen a moment, or begun to use the one shown.
let unsteered = !/[?&](move|at)=/.test(location.search);
for (const type of ["click", "input", "submit"]) {
  addEventListener(type, ({ target }) => (unsteered &&= !target.closest("main")), { capture: true });
}

function offerRetry(reply) {
  const text = reply.refused ?? "";
  byId("findings").querySelector(".progress")?.remove();
  byId("retry").hidden = false;
  byId("retry").querySelector("p").textContent = text;
  main.dataset.analysis = "failed";
  announce(byId("findings").querySelector(".problem").textContent);
}

export async function watchAnalysis() {
  const watch = ++watching;
  const path = address("/analysis");
  let waited = false;
  delete main.dataset.analysis;
  for (let stage = "unasked"; ; waited = true) {
    let reply = stage === "unasked" ? await post(path, {}) : {};
    if (reply && !reply.refused) reply = await get(path);
    if (watch !== watching) return;
    if (lost !== !reply) {
      lost = !reply;
      showLastingAlert(lost ? main.dataset.lost : "");
    }
    if (lost) {
      await pause(POLL_MS);
      continue;
    }
    if (reply.regions) showRegions(reply.regions);
    const weighed = Math.max(0.04, byId("findings").querySelector("progress")?.position ?? 0);
    main.querySelector(".status-bar").style.setProperty("--weighed", weighed);
    stage = reply.stage ?? "failed";
    if (stage === "failed") return offerRetry(reply);
    if (unsteered && reply.turning && reply.turning !== wanted.move) await go({ move: reply.turning });
    else if (!shown.judged && reply.weighed.includes(wanted.move)) await go({});
    if (watch !== watching) return;
    main.dataset.analysis = stage;
    if (stage === "done") return waited && announce(reply.announce);
    await pause(POLL_MS);
  }
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#retry button")) return;
  byId("findings-title").focus();
  watchAnalysis();
});
