// Remembers the bot that was chosen last, for the next game.

import { prefer } from "../shared/preferences.js";

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-level]") && !["human", "open"].includes(target.value))
    prefer("level", target.value);
});
