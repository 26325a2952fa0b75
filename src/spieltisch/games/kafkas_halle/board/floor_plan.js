// The hall as the editor holds it: for each kind, a list of places. A place is one square or two, by name.

export const KINDS = ["blocks", "light", "dark"];
const FILES = "abcdefgh";
const MOST_BARRIERS = 2;

export const columnOf = (square) => FILES.indexOf(square[0]);
export const rowOf = (square) => 8 - Number(square[1]);
export const squareAt = (column, row) =>
  FILES[column] && row >= 0 && row < 8 ? FILES[column] + (8 - row) : null;
export const isCorner = (square) => /^[ah][18]$/.test(square);
export const opposite = (square) => squareAt(7 - columnOf(square), 7 - rowOf(square));
export const areNeighbours = (one, other) =>
  Math.abs(columnOf(one) - columnOf(other)) + Math.abs(rowOf(one) - rowOf(other)) === 1;
export const written = (place) => place.join("-");

// What cannot be read is left out here, and the server names it.
export function read(kind, text) {
  const entries = text
    .toLowerCase()
    .replace(/\s*[-\u2010-\u2015]\s*/g, "-")
    .split(/[\s,;]+/);
  return entries
    .map((entry) => entry.split("-").sort())
    .filter((place) => place.every((square) => /^[a-h][1-8]$/.test(square)))
    .filter((place) =>
      kind === "blocks" ? place.length === 1 : place.length === 2 && areNeighbours(...place),
    );
}

export const thingsOn = (plan, square) =>
  KINDS.flatMap((kind) =>
    plan[kind].filter((place) => place.includes(square)).map((place) => ({ kind, place })),
  );

export const isFaulty = (plan, square) => thingsOn(plan, square).length > (isCorner(square) ? 0 : 1);

export function add(plan, kind, squares) {
  const place = [...squares].sort();
  if (plan[kind].some((other) => written(other) === written(place))) return;
  plan[kind] = [...plan[kind], place].slice(kind === "blocks" ? 0 : -MOST_BARRIERS);
}

export function clear(plan, kinds, square) {
  for (const kind of kinds) plan[kind] = plan[kind].filter((place) => !place.includes(square));
}

// The things in one plan that the other lacks.
export const beyond = (plan, other) =>
  KINDS.flatMap((kind) =>
    plan[kind]
      .filter((place) => !other[kind].map(written).includes(written(place)))
      .map((place) => ({ kind, place })),
  );
