// Objects: where each is on any frame, and how it is drawn.

import { countUpTo } from "./dom.js";
import { deckAt, HALF_WIDTH, levelAt, project, trace } from "./ground.js";
import { actorRecords, mission, runningTotals } from "./state.js";
import { block, CHOSEN, lit } from "./terrain.js";

const { fields: TRACK_FIELDS, places: PLACES, parts: CELL_PARTS } = mission.tracks;
const FLIGHT_LEVELS = 3;
const RING_PIXELS = 12;
const OUTLINE = "#0b0d10";

/** A track is one run of differences for each field. Between its key frames an object moves in a straight line. */
class Actor {
  constructor({ name, type, track }) {
    Object.assign(this, { name, type });
    this.keys = Object.fromEntries(TRACK_FIELDS.map((field, index) => [field, runningTotals(track[index])]));
    this.firstFrame = this.keys.frame[0];
    this.firstState = this.at(this.firstFrame);
    this.isPlaced = this.firstFrame === 0;
  }

  /** The nodes that were ever its `tag`, or its `team`. */
  everHeld(field) {
    return [...new Set(this.keys[field])].map((position) => mission.nodes[position]).filter(Boolean);
  }

  startsOn([x, y]) {
    const { firstState, type } = this;
    return Math.abs(x + 0.5 - firstState.x) < type.width / 2 && Math.abs(y + 0.5 - firstState.y) < type.depth / 2;
  }

  /** Null while it is not on the map. */
  at(now) {
    const { frame: frames, x: xs, y: ys, place: places, house, health, tag, team } = this.keys;
    const key = countUpTo(frames, now) - 1;
    const place = PLACES[places[key]] ?? "away";
    if (place === "away") return null;
    const next = places[key + 1] ? key + 1 : key;
    const done = next > key ? (now - frames[key]) / (frames[next] - frames[key]) : 0;
    const [x, y] = [xs, ys].map((values) => (values[key] + (values[next] - values[key]) * done) / CELL_PARTS);
    const level = (place === "deck" && deckAt(x, y)) || levelAt(x, y) + (place === "air" ? FLIGHT_LEVELS : 0);
    return {
      actor: this,
      x,
      y,
      level,
      place,
      point: project(x, y, level),
      house: mission.houses[house[key]],
      health: health[key],
      tag: mission.nodes[tag[key]],
      team: mission.nodes[team[key]],
    };
  }
}

export const actors = actorRecords.map((record) => new Actor(record));

export const stateWords = ({ house, health, x, y }) =>
  `${house.name} · ${health}% · cell ${Math.floor(x)},${Math.floor(y)}`;

/** Those on the map, from the back to the front. */
export function actorsAt(now) {
  const depth = ({ x, y, place }) => x + y + (place === "air" ? 1e4 : 0);
  return actors
    .map((actor) => actor.at(now))
    .filter(Boolean)
    .sort((one, other) => depth(one) - depth(other));
}

/** In the map's units. Small things keep a few pixels however far the view is zoomed out. */
export function radiusOf({ actor: { type } }, scale) {
  if (type.kind === "Structures") return ((type.width + type.depth) * HALF_WIDTH) / 2.8;
  return type.kind === "Infantry" ? Math.max(4.5, 2.2 / scale) : Math.max(11, 3.8 / scale);
}

function buildingOutline(context, { actor: { type }, x, y, level, house }) {
  const [width, depth] = [type.width - 0.2, type.depth - 0.2];
  const rise = type.minor ? 0.5 : 0.8 + 0.3 * Math.min(type.width, type.depth);
  return block(
    context,
    { x: x - width / 2, y: y - depth / 2, width, depth, level, rise },
    house.color,
    type.minor ? 0.8 : 1,
  );
}

function traceBody(context, state, radius) {
  const [[across, down], kind] = [state.point, state.actor.type.kind];
  const around = (offsets) => offsets.map(([dx, dy]) => [across + dx * radius, down + dy * radius]);
  if (kind === "Infantry") context.arc(across, down - radius / 2, radius, 0, 2 * Math.PI);
  else if (kind === "Aircraft")
    trace(
      context,
      around([
        [0, -1.2],
        [1.1, 0.7],
        [0, 0.2],
        [-1.1, 0.7],
      ]),
    );
  else context.roundRect(across - radius, down - radius, 2 * radius, 1.5 * radius, radius / 2.5);
}

export function drawActor(context, state, scale, isChosen) {
  const radius = radiusOf(state, scale);
  const isFaint = state.place === "underground" || state.actor.type.invisible;
  if (isChosen) drawRing(context, state, radius, scale);
  context.globalAlpha = isFaint ? (isChosen ? 0.75 : 0.25) : 1;
  if (state.actor.type.kind === "Structures") {
    const outline = buildingOutline(context, state);
    context.beginPath();
    trace(context, outline);
  } else {
    context.beginPath();
    traceBody(context, state, radius);
    context.fillStyle = lit(state.house.color, 1.05);
    context.fill();
  }
  context.strokeStyle = isChosen ? CHOSEN : OUTLINE;
  context.lineWidth = isChosen ? 1 / scale : Math.min(1 / scale, 3.5);
  context.stroke();
  context.globalAlpha = 1;
  if (state.health < 100 && scale > 0.45) drawHealth(context, state, radius, scale);
}

/** A ring marks the selection, at a size that can be seen however small the object is. */
function drawRing(context, { point }, radius, scale) {
  const reach = Math.max(radius * 1.25 + 4 / scale, RING_PIXELS / scale);
  context.beginPath();
  context.ellipse(...point, reach, Math.max(reach * 0.6, (RING_PIXELS * 0.8) / scale), 0, 0, 2 * Math.PI);
  for (const [color, width] of [
    [OUTLINE, 4.5],
    [CHOSEN, 2],
  ]) {
    Object.assign(context, { strokeStyle: color, lineWidth: width / scale });
    context.stroke();
  }
}

function drawHealth(context, { point: [across, down], health }, radius, scale) {
  const [width, left, top] = [20 / scale, across - 10 / scale, down - radius - 8 / scale];
  context.fillStyle = OUTLINE;
  context.fillRect(left, top, width, 3 / scale);
  context.fillStyle = health > 50 ? "#7fd6a4" : health > 25 ? "#f2c261" : "#ff7b72";
  context.fillRect(left, top, (width * health) / 100, 3 / scale);
}
