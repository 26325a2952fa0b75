// The second half of a double tap must not press what has just appeared, or moved, under the finger.

const DOUBLE_MS = 350;
const FINGER_PX = 24;
const CONTROLS = "button, a, summary, [data-sheet]";
// Others, such as Undo or a review's arrows, may be pressed again at once.
const ONCE = "[data-step], [data-pick], [data-sheet], [data-reveal]";
let byMouse = true;
let first = null;

function isSecond({ timeStamp, clientX, clientY, detail }) {
  if (!first || timeStamp - first.time > DOUBLE_MS) return false;
  // Safari does not count a finger's taps.
  return byMouse ? detail > 1 : Math.hypot(clientX - first.x, clientY - first.y) < FINGER_PX;
}

addEventListener(
  "pointerdown",
  ({ pointerType }) => {
    byMouse = pointerType === "mouse";
  },
  { capture: true },
);
addEventListener(
  "click",
  (event) => {
    // A key's click has no detail.
    if (!event.detail) return;
    const control = event.target.closest(CONTROLS);
    if (control && isSecond(event) && (control !== first.control || control.matches(ONCE))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else first = { control, time: event.timeStamp, x: event.clientX, y: event.clientY };
  },
  { capture: true },
);
