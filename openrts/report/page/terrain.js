// Painting the ground: once for the whole map, and again sharply for wherever the reader comes to rest.

import { isFallenBridge, setBridgesAt } from "./bridges.js";
import {
  cellIs,
  CORNERS,
  cornerLevels,
  deckAt,
  eachCellIn,
  extentOf,
  heightAt,
  landAt,
  outlineOf,
  project,
  trace,
} from "./ground.js";
import { mission } from "./state.js";

const EARTH = {
  clear: [122, 108, 74],
  rough: [104, 94, 64],
  road: [98, 99, 104],
  railroad: [84, 72, 66],
  rock: [88, 76, 64],
  water: [40, 78, 112],
  beach: [140, 130, 98],
  ice: [160, 192, 210],
  tunnel: [44, 40, 40],
  weeds: [134, 78, 44],
  wall: [112, 104, 84],
  cliff: [104, 84, 66],
  tree: [52, 78, 46],
};
const SNOW = {
  ...EARTH,
  clear: [168, 178, 190],
  rough: [146, 155, 168],
  rock: [104, 108, 120],
  water: [38, 70, 104],
  beach: [130, 150, 170],
  ice: [128, 168, 198],
  wall: [150, 156, 164],
  cliff: [104, 104, 116],
  tree: [48, 78, 70],
};
const GROUNDS = {
  earth: EARTH,
  snow: SNOW,
  grass: { ...EARTH, clear: [98, 116, 70], rough: [106, 104, 68] },
  sand: { ...EARTH, clear: [164, 140, 96], rough: [146, 122, 84], beach: [178, 160, 120], cliff: [140, 108, 74] },
  dust: { ...EARTH, clear: [112, 112, 118], rough: [98, 98, 104], rock: [76, 76, 82], cliff: [88, 88, 96] },
};
const PALETTE = GROUNDS[mission.terrain.ground];
/** What marks the selection. White would be lost on snow. */
export const CHOSEN = PALETTE === SNOW ? "#ff7a1a" : "#ffffff";
const [CONCRETE, PLANKS] = [
  [168, 166, 160],
  [190, 168, 132],
];
/** For each resource, its common kind and then its rich one. */
const [COMMON, RICH] = {
  tiberium: [
    { name: "tiberium", crystal: [108, 226, 84], field: PALETTE === SNOW ? [118, 160, 122] : [84, 116, 58] },
    { name: "tiberium", crystal: [104, 156, 255], field: [84, 102, 146] },
  ],
  ore: [
    { name: "ore", crystal: [240, 200, 64], field: [138, 112, 48] },
    { name: "gems", crystal: [214, 120, 240], field: [104, 84, 128] },
  ],
}[mission.terrain.resource];
const resourceAt = (x, y) => (cellIs("rich", x, y) ? RICH : COMMON);
export const groundNameAt = (x, y) => (landAt(x, y) === "tiberium" ? resourceAt(x, y).name : landAt(x, y));
const OUT_OF_BOUNDS = 0.42;
const OVERVIEW_PIXELS = 6e6;
const REST_MILLISECONDS = 90;
const SIDES = [
  { from: 1, to: 2, dx: 1, dy: 0, light: 0.6 },
  { from: 3, to: 2, dx: 0, dy: 1, light: 0.86 },
];

export const lit = ([red, green, blue], light) =>
  `rgb(${(red * light) | 0} ${(green * light) | 0} ${(blue * light) | 0})`;

/** From 0 to 1, and always the same for a cell. */
function grain(x, y, salt = 0) {
  const wave = Math.sin(x * 127.1 + y * 311.7 + salt * 74.7) * 43758.5453;
  return wave - Math.floor(wave);
}

function polygon(context, points, color) {
  context.beginPath();
  trace(context, points);
  context.fillStyle = color;
  context.fill();
}

/** A block seen from the south, lit from the left. */
export function block(context, { x, y, width, depth, level, rise }, color, light = 1) {
  const corners = (at) => CORNERS.map(([dx, dy]) => project(x + dx * width, y + dy * depth, at));
  const [foot, roof] = [corners(level), corners(level + rise)];
  for (const { from, to, light: shade } of SIDES) {
    polygon(context, [roof[from], roof[to], foot[to], foot[from]], lit(color, light * shade * 0.82));
  }
  polygon(context, roof, lit(color, light));
  return [roof[0], roof[1], foot[1], foot[2], foot[3], roof[3]];
}

/** Cells overlap by `bleed`, or the background would show through the seams. */
function bled(points, bleed) {
  const [top, right, bottom, left] = points;
  return [
    [top[0], top[1] - bleed],
    [right[0] + 2 * bleed, right[1]],
    [bottom[0], bottom[1] + bleed],
    [left[0] - 2 * bleed, left[1]],
  ];
}

function groundColor(x, y, land) {
  if (cellIs("low_bridge", x, y)) return PLANKS;
  return land === "tiberium" ? resourceAt(x, y).field : PALETTE[land];
}

function sunlight(x, y, levels, land) {
  if (land === "water") return 0.98 + grain(x, y) * 0.04;
  const [top, right, bottom, left] = levels;
  const slope = 0.085 * (right + bottom - top - left) + 0.03 * (top + right - left - bottom);
  const shadow = heightAt(x - 1, y) > heightAt(x, y) + 1 ? 0.78 : heightAt(x - 2, y) > heightAt(x, y) + 1 ? 0.9 : 1;
  const roughness = land === "rock" ? 0.16 : 0.045;
  return (0.88 + 0.03 * Math.min((top + bottom) / 2, 14) + slope + (grain(x, y) - 0.5) * roughness) * shadow;
}

function paintCliffs(context, x, y, levels, light, bleed) {
  const top = outlineOf(x, y, levels);
  for (const { from, to, dx, dy, light: shade } of SIDES) {
    const below = cellIs("playfield", x + dx, y + dy) ? heightAt(x + dx, y + dy) : heightAt(x, y) - 0.7;
    if (below >= Math.max(levels[from], levels[to])) continue;
    const foot = outlineOf(x, y, Array(4).fill(below - 0.1));
    const widened = (point, outwards) => [point[0] + outwards * (dx - dy) * bleed, point[1]];
    const face = [widened(top[from], 1), widened(top[to], -1), widened(foot[to], -1), widened(foot[from], 1)];
    polygon(context, face, lit(PALETTE.cliff, light * shade * (0.9 + grain(x, y, dx) * 0.2)));
  }
}

function spike(context, [across, down], width, rise, color, light) {
  const [tip, foot] = [
    [across, down - rise],
    [across, down + width / 3],
  ];
  polygon(context, [tip, [across - width, down], foot, [across + width, down]], lit(color, light * 0.72));
  polygon(context, [tip, [across - width, down], foot], lit(color, light));
}

function paintGrowth(context, x, y, level, land, light) {
  if (land === "tiberium") {
    for (let crystal = 0; crystal < 3; crystal++) {
      const at = project(x + 0.15 + 0.7 * grain(x, y, crystal), y + 0.2 + 0.3 * crystal, level);
      spike(context, at, 3.5, 5 + 6 * grain(y, x, crystal), resourceAt(x, y).crystal, light);
    }
  }
  if (cellIs("tree", x, y))
    spike(context, project(x + 0.5, y + 0.5, level), 10, 24 + 10 * grain(x, y), PALETTE.tree, light * 1.2);
}

function paintWorks(context, x, y, level, light) {
  if (cellIs("wall", x, y)) {
    const [width, depth] = [cellIs("wall", x + 1, y), cellIs("wall", x, y + 1)].map((joined) => (joined ? 1.05 : 0.36));
    const piece = { x: x + 0.32, y: y + 0.32, width: 0.36, depth: 0.36, level, rise: 0.7 };
    block(context, { ...piece, width }, CONCRETE, light);
    block(context, { ...piece, depth }, CONCRETE, light);
  }
  if (isFallenBridge(x, y)) {
    const [across, down] = [0.6 * grain(x, y, 1), 0.6 * grain(x, y, 2)];
    block(context, { x: x + across, y: y + down, width: 0.3, depth: 0.3, level, rise: 0.25 }, CONCRETE, 0.7 * light);
  }
  if (cellIs("deck", x, y)) {
    const slab = { x, y, width: 1.04, depth: 1.04, level: deckAt(x, y) - 0.5, rise: 0.5 };
    block(context, slab, CONCRETE, light * (0.86 + 0.05 * ((x + y) % 2)));
  }
}

/** Paint a part of a picture, or by default all of it. */
function paint({ canvas, box, scale }, part = box) {
  const context = canvas.getContext("2d");
  context.save();
  context.setTransform(scale, 0, 0, scale, -box.left * scale, -box.top * scale);
  context.beginPath();
  context.rect(part.left, part.top, part.right - part.left, part.bottom - part.top);
  context.clip();
  const bleed = 0.6 / scale;
  eachCellIn(part, (x, y) => {
    const [levels, land] = [cornerLevels(x, y), landAt(x, y)];
    const light = cellIs("visible", x, y) ? 1 : OUT_OF_BOUNDS;
    const shade = light * sunlight(x, y, levels, land) * (cellIs("deck", x, y) ? 0.65 : 1);
    paintCliffs(context, x, y, levels, light, bleed);
    polygon(context, bled(outlineOf(x, y, levels), bleed), lit(groundColor(x, y, land), shade));
    paintGrowth(context, x, y, (levels[0] + levels[2]) / 2, land, light);
    paintWorks(context, x, y, levels[0], light);
  });
  context.restore();
}

function picture(box, scale) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(Math.round((box.right - box.left) * scale), 1);
  canvas.height = Math.max(Math.round((box.bottom - box.top) * scale), 1);
  paint({ canvas, box, scale });
  return { canvas, box, scale };
}

export class Terrain {
  #overview;
  #closeUp = null;
  #view = "";
  #resting = 0;

  constructor(onSharper) {
    this.onSharper = onSharper;
    setBridgesAt(0);
    const box = extentOf("playfield") ?? { left: 0, top: 0, right: 1, bottom: 1 };
    this.playable = extentOf("visible") ?? box;
    const area = (box.right - box.left) * (box.bottom - box.top);
    this.#overview = picture(box, Math.min(Math.sqrt(OVERVIEW_PIXELS / area), 0.5));
  }

  showFrame(now) {
    for (const part of setBridgesAt(now)) {
      for (const each of [this.#overview, this.#closeUp]) if (each) paint(each, part);
    }
  }

  /** `context` is in the map's own units. */
  draw(context, camera) {
    const [view, needed] = [camera.box, camera.scale * devicePixelRatio];
    if (JSON.stringify([view, needed]) !== this.#view) {
      this.#view = JSON.stringify([view, needed]);
      this.#closeUp = null;
      clearTimeout(this.#resting);
      if (needed > this.#overview.scale)
        this.#resting = setTimeout(() => this.#sharpen(view, needed), REST_MILLISECONDS);
    }
    const { canvas, box, scale } = this.#closeUp ?? this.#overview;
    context.imageSmoothingQuality = "medium";
    context.drawImage(canvas, box.left, box.top, canvas.width / scale, canvas.height / scale);
  }

  #sharpen(view, scale) {
    this.#closeUp = picture(view, scale);
    this.onSharper();
  }
}
