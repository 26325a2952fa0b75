// A single key presses the button that has it as data-key.

import { keyOf } from "../shared/keys.js";
import { switchedOn } from "../shared/preferences.js";

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input:not([type=checkbox]), select, dialog");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !switchedOn("hotkeys"))
    return;
  const keyed = document.querySelectorAll(`[data-key="${CSS.escape(keyOf(event))}"]`);
  const button = [...keyed].find((button) => button.offsetParent);
  if (!button) return;
  event.preventDefault();
  button.click();
});
