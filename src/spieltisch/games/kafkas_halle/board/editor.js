// Drawing a hall. The three text fields hold it, and the picture follows them.

import { announce } from "../../static/workshop/announce.js";
import * as floor from "./floor_plan.js";

const SQUARE = 60;
const CLICK_AFTER_DRAG_MS = 100;
const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-7, 0],
  End: [7, 0],
};
const editor = document.getElementById("kh-editor");
const texts = JSON.parse(editor.dataset.texts);
const fields = editor.form.elements;
const grid = editor.querySelector("table");
const buttons = [...grid.querySelectorAll("button")];
const help = document.getElementById("kh-help");
// The first end of a barrier, until the second is chosen.
let begun = null;
// While a pointer is down: { last, plan, adds, moved }.
let drag = null;
let draggedAt = Number.NEGATIVE_INFINITY;

const tool = () => fields["kh-tool"].value;
const drawsBarriers = () => tool() in texts.letters;
const current = () =>
  Object.fromEntries(floor.KINDS.map((kind) => [kind, floor.read(kind, fields[kind].value)]));
const holdsTool = (square) => floor.thingsOn(current(), square).some(({ kind }) => kind === tool());
const filled = (text, place) => text.replace("{place}", place);
const named = ({ kind, place }) => `${texts.things[kind]} ${floor.written(place)}`;

function svg(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

function picture(kind, [first, last = first]) {
  const middle = (of) => ((of(first) + of(last) + 1) * SQUARE) / 2;
  const [width, height] = [kind === "light" ? 2 : 1, kind === "dark" ? 2 : 1].map(
    (squares) => squares * SQUARE,
  );
  const askew = kind === (first[0] === last[0] ? "light" : "dark");
  const href = kind === "blocks" ? "#kh-block" : `#kh-${kind}-barrier`;
  return svg(
    "g",
    { class: `kh-${kind}`, transform: `translate(${middle(floor.columnOf)} ${middle(floor.rowOf)})` },
    svg("use", {
      href,
      x: -width / 2,
      y: -height / 2,
      width,
      height,
      transform: `rotate(${askew ? 90 : 0})`,
    }),
    svg("text", { y: 8 }, texts.letters[kind] ?? ""),
  );
}

function show() {
  const plan = current();
  const pictures = floor.KINDS.flatMap((kind) => plan[kind].map((place) => picture(kind, place)));
  document.getElementById("kh-drawn").replaceChildren(...pictures);
  for (const button of buttons) {
    const square = button.value;
    const faulty = floor.isFaulty(plan, square);
    const things = floor
      .thingsOn(plan, square)
      .map((thing) => (thing.place[1] ? named(thing) : texts.things.blocks));
    const contents = [floor.isCorner(square) && texts.corner, ...things, faulty && texts.faulty].filter(
      Boolean,
    );
    button.setAttribute("aria-label", `${square}, ${contents.join(", ") || texts.free}`);
    button.classList.toggle("kh-faulty", faulty);
    button.classList.toggle("kh-begun", square === begun);
    button.classList.toggle("kh-next", begun !== null && floor.areNeighbours(square, begun));
  }
  help.textContent = begun ? filled(texts.begun, begun) : texts.help[tool()];
}

function store(plan) {
  for (const kind of floor.KINDS) fields[kind].value = plan[kind].map(floor.written).join(" ");
  begun = null;
  editor.dispatchEvent(new Event("input", { bubbles: true }));
}

// Places the tool's kind on the squares, or else clears them of these kinds.
function draw(squares, adds, kinds = tool() === "erase" ? floor.KINDS : [tool()]) {
  const plan = current();
  const mirrored = document.getElementById("kh-mirror").checked ? [squares.map(floor.opposite)] : [];
  for (const place of [squares, ...mirrored]) {
    if (adds) floor.add(plan, tool(), place);
    else floor.clear(plan, kinds, place[0]);
  }
  store(plan);
}

function tell(before) {
  const changes = [
    [texts.placed, floor.beyond(current(), before)],
    [texts.removed, floor.beyond(before, current())],
  ].filter(([, things]) => things.length);
  announce(
    changes.map(([text, things]) => filled(text, things.map(named).join(", "))).join(" ") || texts.unchanged,
  );
}

function begin(square) {
  begun = square;
  show();
  announce(square ? help.textContent : texts.unchanged);
}

function choose(square) {
  const before = current();
  if (square === begun) return begin(null);
  if (begun && floor.areNeighbours(begun, square)) draw([begun, square], true);
  else if (tool() === "erase" || holdsTool(square)) draw([square], false);
  else if (drawsBarriers()) return begin(square);
  else draw([square], true);
  tell(before);
}

function squareUnder({ clientX, clientY }) {
  const { left, top, width, height } = grid.getBoundingClientRect();
  return floor.squareAt(
    Math.floor((8 * (clientX - left)) / width),
    Math.floor((8 * (clientY - top)) / height),
  );
}

// One square nearer, so that a quick stroke leaves no gaps.
function towards(from, to) {
  const [across, down] = [floor.columnOf, floor.rowOf].map((of) => of(to) - of(from));
  const [x, y] = Math.abs(across) >= Math.abs(down) ? [Math.sign(across), 0] : [0, Math.sign(down)];
  return floor.squareAt(floor.columnOf(from) + x, floor.rowOf(from) + y);
}

function dragTo(square) {
  while (drag.last !== square) {
    const next = towards(drag.last, square);
    if (!drawsBarriers()) for (const each of [drag.last, next]) draw([each], drag.adds);
    else if (!drag.moved) {
      // A stroke from a barrier's end lays that barrier anew.
      draw([drag.last], false);
      draw([drag.last, next], true);
    }
    Object.assign(drag, { last: next, moved: true });
  }
}

grid.addEventListener("pointerdown", (event) => {
  const last = event.isPrimary && event.button === 0 && squareUnder(event);
  drag = last ? { last, plan: current(), adds: tool() !== "erase" && !holdsTool(last), moved: false } : null;
});
grid.addEventListener("pointermove", (event) => {
  const square = drag && event.buttons && squareUnder(event);
  if (square) dragTo(square);
});
for (const name of ["pointerup", "pointercancel"]) {
  addEventListener(name, (event) => {
    if (drag?.moved) {
      draggedAt = event.timeStamp;
      tell(drag.plan);
    }
    drag = null;
  });
}
grid.addEventListener("click", ({ target, timeStamp, detail }) => {
  const button = target.closest("button");
  if (button && (!detail || timeStamp - draggedAt > CLICK_AFTER_DRAG_MS)) choose(button.value);
});

grid.addEventListener("focusin", ({ target }) => {
  for (const button of buttons) button.tabIndex = button === target ? 0 : -1;
});
grid.addEventListener("keydown", (event) => {
  const square = event.target.value;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in ARROWS) {
    const [column, row] = [floor.columnOf, floor.rowOf].map((of, axis) =>
      Math.min(7, Math.max(0, of(square) + ARROWS[event.key][axis])),
    );
    buttons[8 * row + column].focus();
  } else if (event.key === "Delete" || event.key === "Backspace") {
    const before = current();
    draw([square], false, floor.KINDS);
    tell(before);
  } else if (event.key === "Escape" && begun) begin(null);
  else return;
  event.preventDefault();
});

editor.addEventListener("input", (event) => {
  // A choice of tool is no change of the variant.
  if (event.target.matches("[type=radio], [type=checkbox]")) event.stopPropagation();
  begun = null;
  show();
});
document.getElementById("kh-empty").addEventListener("click", () => {
  store({ blocks: [], light: [], dark: [] });
  announce(texts.emptied);
});
document.getElementById("kh-restore").addEventListener("click", () => {
  store(
    Object.fromEntries(floor.KINDS.map((kind) => [kind, floor.read(kind, fields[kind].dataset.printed)])),
  );
  announce(texts.restored);
});
// A fault that the picture cannot show is in the text.
editor.form.addEventListener("checked", () => {
  if (editor.querySelector(".faulty") && !grid.querySelector(".kh-faulty"))
    editor.querySelector("details").open = true;
});

show();
