// Lets things travel when a region is drawn anew. docs/boards.md describes the attributes:
// data-fly names a thing, data-from is where a new one starts, data-to and data-takes say where one leaves to.
// What has data-queued learns its place among those that appear together.

const MOVE = { duration: 420, easing: "cubic-bezier(.3,.1,.2,1)", id: "travel" };
const LEAVE = { ...MOVE, duration: 560, easing: "cubic-bezier(.4,0,.5,1)", fill: "both" };
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const overlay = document.getElementById("overlay");

function box(element) {
  if (!element?.getClientRects().length) return null;
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width: element.offsetWidth, height: element.offsetHeight };
}

function ancestors(element, region) {
  const parent = element.parentElement;
  return parent === region ? [] : [parent, ...ancestors(parent, region)];
}

const delay = (element) => Number(element.dataset.delay ?? 0);

function arrive(element, old) {
  const start = old ?? box(document.getElementById(element.dataset.from));
  const end = box(element);
  if (!start || !end) return;
  const [x, y] = [start.x - end.x, start.y - end.y];
  if (Math.hypot(x, y) <= 3) return;
  const scale = old?.width && end.width ? old.width / end.width : 1;
  const keyframes = { translate: [`${x}px ${y}px`, "0 0"], ...(scale !== 1 && { scale: [scale, 1] }) };
  element.animate(keyframes, { ...MOVE, delay: old ? 0 : delay(element), fill: "backwards" });
}

// A copy in the overlay, within empty copies of its ancestors so that the board's rules still apply.
function ghost({ element, parents }) {
  const copy = element.cloneNode(true);
  let outer = copy;
  for (const parent of parents) {
    const shell = parent.cloneNode(false);
    shell.append(outer);
    shell.dataset.ancestor = "";
    outer = shell;
  }
  for (const each of [outer, ...outer.querySelectorAll("*")]) {
    for (const name of ["id", "data-step", "data-pick", "data-hand"]) each.removeAttribute(name);
  }
  overlay.append(outer);
  for (const animation of outer.getAnimations({ subtree: true })) animation.cancel();
  return [copy, outer];
}

function leave(old, goal) {
  const end = box(goal);
  if (!end) return;
  const room = overlay.getBoundingClientRect();
  const [copy, outer] = ghost(old);
  const { x, y, width, height } = old;
  Object.assign(copy.style, {
    position: "absolute",
    inset: `${y - height / 2 - room.y}px auto auto ${x - width / 2 - room.x}px`,
    width: `${width}px`,
    height: `${height}px`,
    margin: 0,
    gridArea: "auto",
  });
  const keyframes = [
    { translate: "0 0", scale: 1, opacity: 1 },
    { opacity: 1, offset: 0.8 },
    { translate: `${end.x - x}px ${end.y - y}px`, scale: 0.45, opacity: 0 },
  ];
  const remove = () => outer.remove();
  copy.animate(keyframes, LEAVE).finished.then(remove, remove);
}

export function withMotion(region, change) {
  if (calm.matches) return change();
  const flying = () => [...region.querySelectorAll("[data-fly]")];
  const before = new Map();
  for (const element of flying()) {
    const at = box(element);
    if (at) before.set(element.dataset.fly, { ...at, element, parents: ancestors(element, region) });
  }
  const queued = () => [...region.querySelectorAll("[data-queued]")];
  const played = new Set(queued());
  change();
  for (const [place, element] of queued()
    .filter((each) => !played.has(each))
    .entries()) {
    element.style.setProperty("--queued", place);
  }
  const after = flying();
  // What is still under way starts again from where it has got to.
  for (const animation of after.flatMap((element) => element.getAnimations())) {
    if (animation.id === MOVE.id) animation.cancel();
  }
  for (const element of after) arrive(element, before.get(element.dataset.fly));
  for (const element of after) before.delete(element.dataset.fly);
  for (const [name, old] of before) {
    const taker = region.querySelector(`[data-takes~="${CSS.escape(name)}"]`);
    leave(old, taker ?? document.getElementById(old.element.dataset.to));
  }
}
