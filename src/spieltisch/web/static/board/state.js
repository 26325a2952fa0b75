// What the page shows at the moment, which it names in all that it sends.

export const main = document.getElementById("table");

export const shown = {
  version: Number(main.dataset.version),
  notes: Number(main.dataset.notes),
  seat: main.dataset.seat ? Number(main.dataset.seat) : null,
  // The number of steps before the latest announcement, and the version with which it ended.
  since: Number(main.dataset.steps),
  heard: null,
  prompt: document.getElementById("prompt").textContent,
  // The steps of a narrowed menu, and a step that waits for its confirmation.
  offered: [],
  pending: null,
  hinted: null,
  // The server's clock less ours, in seconds.
  skew: 0,
};
