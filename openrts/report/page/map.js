// The map pane: its layers, what the selection lights up on it, and what is under the pointer.

import { actorsAt, drawActor, radiusOf } from "./actors.js";
import { isFallenBridge } from "./bridges.js";
import { boxAround, Camera, slackOf } from "./camera.js";
import { countUpTo, element, fill, find, freshContext, oncePerPaint } from "./dom.js";
import { footprintOf } from "./footprint.js";
import { cellIs, cellsOfLine, cellUnder, heightAt, middleOf, pathOver, sameCell } from "./ground.js";
import { drawLabels, labelledAt } from "./labels.js";
import { chainOf, frame, mission, replay, selection, spot } from "./state.js";
import { OBJECT_COLOR, objectSubject, subjectOfTag, WAYPOINT_COLOR, waypoints } from "./subjects.js";
import { CHOSEN, groundNameAt, Terrain } from "./terrain.js";
import { Pointing } from "./tooltip.js";

const TINTS = { objects: OBJECT_COLOR, waypoints: WAYPOINT_COLOR, cells: "#f56cc6", lines: "#1fd6cb" };
const LAYER_NAMES = { objects: "Objects", waypoints: "Waypoints", cells: "Tagged cells", lines: "Rows, columns" };
const RIPPLE_FRAMES = 45;
const FEW_WAYPOINTS = 15;
const CLOSEST_GLIDE = 0.6;
const NUMBERED_FROM = 0.42; // further out, waypoints' numbers would hide the map
const MOST_NAMED = 4;

function chainWords(tag) {
  const names = (tag.next ? chainOf(tag) : [tag]).map(({ name }) => `“${name}”`);
  return (
    names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "")
  );
}

function cellWords(cell) {
  const remarks = [
    cellIs("deck", ...cell) && "under a bridge",
    cellIs("low_bridge", ...cell) && "bridge",
    isFallenBridge(...cell) && "fallen bridge",
    !cellIs("visible", ...cell) && "outside the playable area",
  ];
  return [`Cell ${cell}`, groundNameAt(...cell), `height ${heightAt(...cell)}`, ...remarks].filter(Boolean).join(" · ");
}

/** Of some things, the result is the nearest that is within reach: `distanceOf` gives 1 at the edge of its reach. */
function nearest(things, distanceOf) {
  return things.filter((each) => distanceOf(each) < 1).sort((one, other) => distanceOf(one) - distanceOf(other))[0];
}

export class MapPane {
  #canvas = find("#world");
  #shown = new Set(Object.keys(TINTS));
  #footprint = footprintOf(null);
  #tagged = pathOver(mission.taggedCells.map(({ cell }) => cell));
  #lines = mission.lines.map((line) => ({ ...line, cells: cellsOfLine(line), path: pathOver(cellsOfLine(line)) }));
  #ripples = replay?.log.filter(({ kind, cell }) => kind === "fired" && cell) ?? [];
  #rippleFrames = this.#ripples.map((entry) => entry.frame);
  #states = actorsAt(0);
  #labelBoxes = [];
  #pointing;
  #fitted = null;
  #redraw = oncePerPaint(() => this.#draw());

  constructor() {
    this.terrain = new Terrain(this.#redraw);
    this.camera = new Camera(this.#canvas, { least: 0.03, most: 3, onMove: this.#redraw });
    this.#resize();
    new ResizeObserver(() => this.#resize()).observe(this.#canvas);
    this.#pointing = new Pointing(this.#canvas, (pointer) => this.#inspect(pointer).lines, this.#redraw);
    this.#canvas.addEventListener("click", (event) => selection.set(this.#inspect(event).subject));
    this.#fillLayers();
    selection.watch((node) => this.#select(node));
    spot.watch(
      (cell) => cell && this.camera.glide(this.camera.framing(boxAround([middleOf(cell)], 1), 0, CLOSEST_GLIDE)),
    );
    frame.watch((now) => {
      this.#states = actorsAt(now);
      this.terrain.showFrame(now);
      this.#redraw();
    });
  }

  fit() {
    this.#fitted = this.#wholeView();
    this.camera.glide(this.#fitted);
  }

  zoom(factor) {
    this.camera.zoom(factor);
  }

  get place() {
    return { view: this.#isFitted ? null : this.camera.view, shown: [...this.#shown] };
  }

  set place({ view, shown }) {
    this.#shown = new Set(shown);
    this.#fillLayers();
    if (view) this.#fitted = this.#wholeView();
    this.camera.jump(view ?? this.#fitted);
  }

  #wholeView() {
    return this.camera.framing(this.terrain.playable, 6);
  }

  get #isFitted() {
    return Object.entries(this.#fitted ?? {}).every(([part, value]) => Math.abs(this.camera[part] - value) < 1e-6);
  }

  /** A view that held the whole map goes on holding it. */
  #resize() {
    if (!this.camera.width) return;
    if (this.#isFitted) {
      this.#fitted = this.#wholeView();
      this.camera.jump(this.#fitted);
    }
    this.#redraw();
  }

  #fillLayers() {
    fill(
      find("#layers"),
      Object.keys(TINTS).map((layer) => this.#layerButton(layer)),
    );
  }

  #layerButton(layer) {
    const onclick = ({ currentTarget }) => {
      if (!this.#shown.delete(layer)) this.#shown.add(layer);
      currentTarget.setAttribute("aria-pressed", this.#shown.has(layer));
      this.#redraw();
    };
    const contents = {
      objects: [true],
      waypoints: mission.waypoints,
      cells: mission.taggedCells,
      lines: mission.lines,
    };
    const options = { "aria-pressed": this.#shown.has(layer), tint: TINTS[layer], onclick };
    return contents[layer].length && element("button", options, element("i", { class: "dot" }), LAYER_NAMES[layer]);
  }

  #select(node) {
    const { places, cells, arrivals, holds } = (this.#footprint = footprintOf(node));
    const marked = [...arrivals, ...this.#states.filter(holds)].map(({ point }) => point);
    const points = [...[...places, ...cells].map(middleOf), ...marked];
    const box = boxAround(points, 30);
    if (points.length && this.camera.width && !this.camera.shows(box)) {
      this.camera.glide(this.camera.framing(box, 50, this.camera.scale));
    }
    spot.set(null);
    this.#redraw();
  }

  /** The result has the cell under the pointer, what is there in words, and what a click would select. */
  #inspect(pointer) {
    if (this.camera.isDragging) return { lines: [] };
    const [point, { scale }] = [this.camera.pointAt(pointer), this.camera];
    const [cell, slack] = [cellUnder(point), slackOf(pointer) / scale];
    const apart = ([across, down]) => Math.hypot(across - point[0], down - point[1]);
    const state = nearest(this.#shownStates, (each) => apart(each.point) / (radiusOf(each, scale) + slack));
    const waypoint = nearest(this.#shown.has("waypoints") ? [...waypoints.values()] : [], (each) =>
      cell && sameCell(each.cell, cell) ? 0 : apart(middleOf(each.cell)) / (slack + 2 / scale),
    );
    const labelled = labelledAt(this.#labelBoxes, point, scale);
    const [lines, subjects] = [[], [labelled, state && objectSubject(state.actor), waypoint]];
    if (state) {
      const { actor, house, health, tag, team } = state;
      lines.push(`${actor.type.name} (${actor.type.id})`, `${house.name} · ${health}% · ${actor.name}`);
      lines.push(tag && `Tagged for ${chainWords(tag)}`, team && `In team “${team.name}”`);
    }
    lines.push(cell && cellWords(cell), (labelled?.kind === "waypoint" ? labelled : waypoint)?.name);
    for (const [words, tag] of cell ? this.#tagsAt(cell) : []) {
      lines.push(`${words} ${chainWords(tag)}`);
      subjects.push(subjectOfTag(tag));
    }
    return { cell, lines: lines.filter(Boolean), subject: subjects.find(Boolean) ?? null };
  }

  #tagsAt(cell) {
    const tagged = mission.taggedCells.filter((each) => sameCell(each.cell, cell));
    const crossed = mission.lines.filter(({ axis, at }) => cell[axis === "row" ? 1 : 0] === at);
    return [
      ...tagged.map(({ node }) => ["Tagged for", node]),
      ...crossed.map(({ axis, at, node }) => [`On ${axis} ${at}, marked for`, node]),
    ];
  }

  /** The selected objects go on top of the others, and are shown even when those are not. */
  get #shownStates() {
    const { holds } = this.#footprint;
    const others = this.#shown.has("objects") ? this.#states.filter((state) => !holds(state)) : [];
    return [...others, ...this.#states.filter(holds)];
  }

  #draw() {
    if (!this.camera.width) return;
    const [context, { scale, box }] = [freshContext(this.#canvas), this.camera];
    context.transform(scale, 0, 0, scale, -box.left * scale, -box.top * scale);
    context.lineJoin = "round";
    this.terrain.draw(context, this.camera);
    if (this.#shown.has("lines")) this.#drawLines(context);
    if (this.#shown.has("cells")) this.#wash(context, this.#tagged, TINTS.cells, 0.42, 0.7);
    this.#wash(context, this.#footprint.path, CHOSEN, 0.5, 1.5);
    const pointed = this.#pointing.pointer && this.#inspect(this.#pointing.pointer);
    if (pointed?.cell) this.#wash(context, pathOver([pointed.cell]), CHOSEN, 0.15, 1);
    this.#drawObjects(context, box);
    this.#drawRoute(context);
    this.#labelBoxes = drawLabels(context, this.#labels(), scale);
    this.#drawRipples(context);
    this.#canvas.classList.toggle("pointing", Boolean(pointed?.subject));
    this.#pointing.refresh();
  }

  #wash(context, path, color, opacity, edge) {
    context.fillStyle = context.strokeStyle = color;
    context.globalAlpha = opacity;
    context.fill(path);
    context.globalAlpha = 1;
    context.lineWidth = edge / this.camera.scale;
    if (edge) context.stroke(path);
  }

  #drawLines(context) {
    for (const { path, node } of this.#lines) {
      const isChosen = this.#footprint.tags.has(node);
      this.#wash(context, path, isChosen ? CHOSEN : TINTS.lines, isChosen ? 0.6 : 0.42, 0);
    }
  }

  #drawObjects(context, { left, top, right, bottom }) {
    const margin = 200;
    for (const state of this.#shownStates) {
      const [across, down] = state.point;
      if (across < left - margin || across > right + margin || down < top - margin || down > bottom + margin) continue;
      drawActor(context, state, this.camera.scale, this.#footprint.holds(state));
    }
  }

  #drawRoute(context) {
    const { scale } = this.camera;
    context.beginPath();
    for (const cell of this.#footprint.route) context.lineTo(...middleOf(cell));
    Object.assign(context, { strokeStyle: CHOSEN, lineWidth: 1.5 / scale });
    context.setLineDash([5 / scale, 4 / scale]);
    context.stroke();
    context.setLineDash([]);
  }

  /** The selection's labels come first. One that would cover another is left out until the view is closer. */
  #labels() {
    const [{ scale }, { places, arrivals, tags }] = [this.camera, this.#footprint];
    const isNumbered = scale > NUMBERED_FROM || waypoints.size <= FEW_WAYPOINTS;
    const [chosen, others] = [[], []];
    if (spot.value) chosen.push({ text: String(spot.value), point: middleOf(spot.value), color: CHOSEN });
    for (const { axis, at, cells, node } of this.#shown.has("lines") ? this.#lines : []) {
      const point = cells.map(middleOf).findLast((each) => this.camera.shows(boxAround([each], 50 / scale)));
      const color = tags.has(node) ? CHOSEN : TINTS.lines;
      if (point) chosen.push({ text: `${axis} ${at}`, point, color, subject: subjectOfTag(node) });
    }
    for (const subject of waypoints.values()) {
      const label = { text: subject.id, point: middleOf(subject.cell), subject };
      if (places.some((place) => sameCell(place, subject.cell))) chosen.push({ ...label, color: CHOSEN });
      else if (this.#shown.has("waypoints"))
        others.push({ ...label, text: isNumbered ? subject.id : "", color: TINTS.waypoints, minor: true });
    }
    return [...chosen, ...arrivals.map((label) => ({ ...label, color: CHOSEN, stacks: true })), ...others];
  }

  #drawRipples(context) {
    const [now, { scale }] = [frame.value, this.camera];
    const recent = this.#ripples.slice(
      countUpTo(this.#rippleFrames, now - RIPPLE_FRAMES),
      countUpTo(this.#rippleFrames, now),
    );
    for (const { frame: fired, cell, node } of recent) {
      const age = (now - fired) / RIPPLE_FRAMES;
      const radius = (10 + 34 * age) / scale;
      Object.assign(context, { globalAlpha: 1 - age, strokeStyle: node?.color ?? CHOSEN, lineWidth: 2.5 / scale });
      context.beginPath();
      context.ellipse(...middleOf(cell), radius, radius / 2, 0, 0, 2 * Math.PI);
      context.stroke();
    }
    context.globalAlpha = 1;
  }
}
