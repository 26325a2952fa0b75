// What the page says: to screen readers, beside the command field, and over the board.

const ALERT_MS = 5000;
const BLANK_MS = 200;
const announcer = document.getElementById("announcer");
const answer = document.getElementById("answer");
const alertLine = document.getElementById("alert");
let alertTimer = 0;
let lastingAlert = "";
// What came while a dialog was open, which silences the page behind it.
let held = [];

// A new node each time, so that asking the same thing twice answers twice.
export function announce(text) {
  if (document.querySelector("dialog[open]")) held.push(text);
  else announcer.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
}

export function showAnswer(text) {
  const lines = Object.assign(document.createElement("div"), { id: "answer-lines" });
  for (const line of text ? text.split("\n") : []) {
    lines.append(Object.assign(document.createElement("p"), { textContent: line }), " ");
  }
  answer.replaceChildren(lines);
  answer.scrollTop = 0;
  answer.hidden = !text;
  // Speech would run a line without a full stop into the next.
  if (text) announce(text.replace(/([^.!?:])\n/g, "$1.\n"));
}

// Orca brailles a field's new label only when its text changes too, so an empty one holds a blank for a moment.
export function showPrompt(text) {
  const label = document.getElementById("prompt");
  if (label.textContent === text) return;
  label.textContent = text;
  const field = label.control;
  if (field !== document.activeElement || field.value) return;
  field.value = " ";
  setTimeout(() => {
    if (field.value.startsWith(" ")) field.setRangeText("", 0, 1);
  }, BLANK_MS);
}

export function showAlert(text) {
  clearTimeout(alertTimer);
  alertLine.textContent = text || lastingAlert;
  alertLine.hidden = !alertLine.textContent;
  if (text) alertTimer = setTimeout(() => showAlert(""), ALERT_MS);
}

// It shows whenever no other alert does, until it is set to nothing.
export function showLastingAlert(text) {
  lastingAlert = text;
  showAlert("");
}

export function refuse(text) {
  showAnswer(text);
  showAlert(text);
}

export function forgetSpeech() {
  showAnswer("");
  showAlert("");
  announcer.replaceChildren();
  held = [];
}

// Left in place, the last announcement would be spoken again when the dialog closes.
const dialogs = new MutationObserver(() => {
  const text = held.join(" ");
  held = [];
  if (document.querySelector("dialog[open]")) announcer.replaceChildren();
  if (text) announce(text);
});
for (const dialog of document.querySelectorAll("dialog"))
  dialogs.observe(dialog, { attributeFilter: ["open"] });
