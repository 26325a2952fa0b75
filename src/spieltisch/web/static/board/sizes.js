// Lets a style sheet lay things out by the size of an element, as container queries do from Safari 16 on.
// data-measure="card" gives an element --card-width and --card-height, and lists in data-card those of the
// --card-shapes that it has. docs/boards.md says more.

const MEASURED = "[data-measure]";
const CONDITION = /\((min|max)-([a-z-]+):\s*([\d.]+)(rem|px)?(?:\s*\/\s*([\d.]+))?\)/g;
const observer = new ResizeObserver((entries) => {
  for (const { target } of entries) if (!target.isConnected) observer.unobserve(target);
  update(entries.map(({ target }) => target));
});

// Of the content, whatever its transform. A scroll bar takes nothing off, or its coming could make it go.
function sizeOf(style) {
  const px = (property) => Number.parseFloat(style.getPropertyValue(property));
  const edge = (side) => px(`padding-${side}`) + px(`border-${side}-width`);
  const width = px("width") - edge("left") - edge("right");
  const height = px("height") - edge("top") - edge("bottom");
  return { width, height, "aspect-ratio": width / height };
}

function shapesOf(size, definitions, rem) {
  const holds = ([, bound, feature, number, unit, divisor = 1]) => {
    const limit = (number * (unit === "rem" ? rem : 1)) / divisor;
    return bound === "min" ? size[feature] >= limit : size[feature] <= limit;
  };
  const met = definitions.split(",").filter((shape) => [...shape.matchAll(CONDITION)].every(holds));
  return [...new Set(met.map((shape) => shape.trim().split(/\s/)[0]))].join(" ");
}

function read(element) {
  const name = element.dataset.measure;
  const style = getComputedStyle(element);
  const size = sizeOf(style);
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  return { element, name, size, shapes: shapesOf(size, style.getPropertyValue(`--${name}-shapes`), rem) };
}

function write({ element, name, size, shapes }) {
  for (const side of ["width", "height"]) element.style.setProperty(`--${name}-${side}`, `${size[side]}px`);
  if (element.dataset[name] !== shapes) element.dataset[name] = shapes;
}

// From the outside in, and each level at once, so that the page is laid out once a level at most.
function update(regions) {
  let left = [...new Set(regions.flatMap(measuredIn))];
  while (left.length) {
    const outer = new Set(left.filter((each) => !left.includes(each.parentElement?.closest(MEASURED))));
    const shown = [...outer].filter((element) => element.getClientRects().length);
    for (const measured of shown.map(read)) write(measured);
    left = left.filter((element) => !outer.has(element));
  }
}

function measuredIn(region) {
  return [...(region.matches(MEASURED) ? [region] : []), ...region.querySelectorAll(MEASURED)];
}

// For a region that has changed. From then on its sizes follow by themselves.
export function measure(region) {
  for (const element of measuredIn(region)) observer.observe(element, { box: "border-box" });
  update([region]);
}

measure(document.body);
// Safari may run a module before the style sheets have come.
addEventListener("load", () => measure(document.body));
