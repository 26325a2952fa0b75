// Shows the window of a quick response, whose time the server keeps, and lets a tap hurry the bots.

import { shown } from "../board/state.js";
import { send } from "./connection.js";

let timer = 0;

// data-deadline is by the server's clock, and data-window the seconds from start to end.
export function showCountdown() {
  cancelAnimationFrame(timer);
  const countdown = document.querySelector("[data-deadline]");
  if (!countdown) return;
  const whole = Number(countdown.dataset.window);
  const left = Math.min(whole, Math.max(0, countdown.dataset.deadline - shown.skew - Date.now() / 1000));
  const digit = countdown.querySelector("[data-seconds]");
  const seconds = String(Math.ceil(left));
  if (digit.textContent !== seconds) digit.textContent = seconds;
  countdown.style.setProperty("--left", left / whole);
  if (left) timer = requestAnimationFrame(showCountdown);
}

document.addEventListener("click", ({ target }) => {
  // Whoever takes the device to look at their cards needs time for it.
  if (target.closest("[data-reveal]") && document.querySelector("[data-deadline]")) {
    send("wait", { version: shown.version });
  }
  const hurry = document.querySelector('#hurry:not([aria-disabled], [aria-pressed="true"])');
  const control = target.closest("button:not([aria-disabled]), a, label");
  if (hurry && target.closest("#board") && !control) hurry.click();
});
