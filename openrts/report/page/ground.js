// The game's diamond projection, and what is on each cell. x runs down to the right and y down to the left.

import { cellLayers, mission } from "./state.js";

export const HALF_WIDTH = 24;
export const HALF_HEIGHT = 12;
export const LEVEL = 12;

const { side, flags: FLAG_BITS, lands: LAND_NAMES } = mission.terrain;
const [heights, lands, flags, decks] = [0, 1, 2, 3].map((at) =>
  cellLayers.subarray(at * side ** 2, (at + 1) * side ** 2),
);
export const HIGHEST = [heights, decks].reduce((most, layer) => layer.reduce((a, b) => Math.max(a, b), most), 0) + 1;
export const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

const read = (layer, x, y) =>
  x >= 0 && y >= 0 && x < side && y < side ? layer[Math.floor(y) * side + Math.floor(x)] : 0;
export const heightAt = (x, y) => read(heights, x, y);
export const deckAt = (x, y) => read(decks, x, y);
export const landAt = (x, y) => LAND_NAMES[read(lands, x, y)];
export const cellIs = (flag, x, y) => (read(flags, x, y) & FLAG_BITS[flag]) !== 0;
export const sameCell = (one, other) => one[0] === other[0] && one[1] === other[1];

/** Only bridges change as the replay runs. */
export function setCellFlag(flag, x, y, isSet) {
  const index = y * side + x;
  flags[index] = isSet ? flags[index] | FLAG_BITS[flag] : flags[index] & ~FLAG_BITS[flag];
}

export const project = (x, y, level) => [(x - y) * HALF_WIDTH, (x + y) * HALF_HEIGHT - level * LEVEL];

/** A ramp rises one level towards each higher neighbour. */
export function cornerLevels(x, y) {
  const level = heightAt(x, y);
  if (!cellIs("ramp", x, y)) return [level, level, level, level];
  return CORNERS.map(([right, left]) => {
    const [dx, dy] = [2 * right - 1, 2 * left - 1];
    return level + (Math.max(heightAt(x + dx, y), heightAt(x, y + dy), heightAt(x + dx, y + dy)) > level);
  });
}

/** The level of the ground at any point of a cell. */
export function levelAt(x, y) {
  const [top, right, bottom, left] = cornerLevels(Math.floor(x), Math.floor(y));
  const [u, v] = [x % 1, y % 1];
  return (top * (1 - u) + right * u) * (1 - v) + (left * (1 - u) + bottom * u) * v;
}

const topLevels = (x, y) => (cellIs("deck", x, y) ? Array(4).fill(deckAt(x, y)) : cornerLevels(x, y));
export const outlineOf = (x, y, levels = topLevels(x, y)) =>
  CORNERS.map(([dx, dy], corner) => project(x + dx, y + dy, levels[corner]));
export const middleOf = ([x, y]) => project(x + 0.5, y + 0.5, topLevels(x, y).reduce((a, b) => a + b) / 4);

export function trace(path, points) {
  points.forEach(([x, y], index) => (index ? path.lineTo(x, y) : path.moveTo(x, y)));
  path.closePath();
  return path;
}

export const pathOver = (cells) => cells.reduce((path, cell) => trace(path, outlineOf(...cell)), new Path2D());

/** The cell that is drawn at a point: the highest ground that reaches it hides the rest. */
export function cellUnder([across, down]) {
  for (let level = HIGHEST; level >= 0; level--) {
    const [sum, difference] = [(down + level * LEVEL) / HALF_HEIGHT, across / HALF_WIDTH];
    const [x, y] = [Math.floor((sum + difference) / 2), Math.floor((sum - difference) / 2)];
    const onDeck = cellIs("deck", x, y) && deckAt(x, y) === level;
    if (cellIs("playfield", x, y) && (onDeck || heightAt(x, y) >= level)) return [x, y];
  }
  return null;
}

/** Visit the cells that may show in a box, from the back to the front. */
export function eachCellIn({ left, top, right, bottom }, visit) {
  const last = Math.min((bottom + HIGHEST * LEVEL) / HALF_HEIGHT + 3, 2 * side);
  for (let sum = Math.max(Math.floor(top / HALF_HEIGHT) - 3, 0); sum <= last; sum++) {
    const end = Math.min((sum + right / HALF_WIDTH) / 2 + 1, side);
    for (let x = Math.max(Math.floor((sum + left / HALF_WIDTH) / 2) - 1, 0); x <= end; x++) {
      if (cellIs("playfield", x, sum - x)) visit(x, sum - x);
    }
  }
}

export const cellsOfLine = ({ axis, at }) =>
  Array.from({ length: side }, (_, along) => (axis === "row" ? [along, at] : [at, along])).filter((cell) =>
    cellIs("playfield", ...cell),
  );

/** The box that holds the cells with a flag. */
export function extentOf(flag) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  eachCellIn({ left: -side * HALF_WIDTH, top: 0, right: side * HALF_WIDTH, bottom: 2 * side * HALF_HEIGHT }, (x, y) => {
    if (!cellIs(flag, x, y)) return;
    const [across, down] = project(x, y, heightAt(x, y));
    [box.left, box.right] = [Math.min(box.left, across - HALF_WIDTH), Math.max(box.right, across + HALF_WIDTH)];
    [box.top, box.bottom] = [Math.min(box.top, down - 2 * LEVEL), Math.max(box.bottom, down + 2 * HALF_HEIGHT)];
  });
  return box.left < box.right ? box : null;
}
