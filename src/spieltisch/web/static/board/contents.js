// Tells the style sheets what the page holds, in the body's data-has. Firefox has :has() only from 121 on.

const CONTENTS = {
  "waiting-room": ".waiting-room",
  notice: ".notice:not([hidden])",
  "table-notice": "#notices > :not([hidden])",
  peek: "#peek:not(:empty)",
  resign: "#resign",
  hurry: "#hurry",
  ending: "#ending:not(:empty)",
  log: "#log li",
  memory: ".memory-panel",
  "open-memory": ".memory-panel[open]",
  "board-focus": "#board:focus-visible, #board :focus-visible",
  "no-hotkeys": '[data-switch="hotkeys"]:not(:checked)',
};

export function noteContents() {
  const held = Object.keys(CONTENTS).filter((name) => document.querySelector(CONTENTS[name]));
  if (document.body.dataset.has !== held.join(" ")) document.body.dataset.has = held.join(" ");
}

noteContents();
new MutationObserver(noteContents).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["hidden", "open"],
});
for (const type of ["focusin", "focusout", "keyup", "prefer"]) addEventListener(type, noteContents);
