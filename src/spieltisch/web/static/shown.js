// What the page shows at the moment, which it names in all that it sends.

export const main = document.getElementById("table");

export const shown = {
  version: Number(main.dataset.version),
  steps: Number(main.dataset.steps),
  notes: Number(main.dataset.notes),
  seat: main.dataset.seat ? Number(main.dataset.seat) : null,
  since: 0,
  // The steps of a narrowed menu, and a step that waits for its confirmation.
  offered: [],
  pending: null,
  // The server's clock less ours, in seconds.
  skew: 0,
};
