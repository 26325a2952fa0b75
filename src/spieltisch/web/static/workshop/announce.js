const announcer = document.getElementById("announcer");

// A new node each time, so that the same words are spoken again.
export function announce(text) {
  announcer.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
}
