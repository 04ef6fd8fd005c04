// The map pane: its layers, what the selection lights up on it, and what is under the pointer.

import { actorsAt, drawActor, radiusOf } from "./actors.js";
import { boxAround, Camera } from "./camera.js";
import { countUpTo, element, fill, find, freshContext, hideTooltip, oncePerPaint, showTooltip } from "./dom.js";
import { cellIs, cellsOfLine, cellUnder, heightAt, landAt, middleOf, outlineOf, trace } from "./ground.js";
import { frame, mission, replay, selection, spot, triggerOf } from "./state.js";
import { CHOSEN, Terrain } from "./terrain.js";

const TINTS = { objects: "#e3e7ec", waypoints: "#86bdf7", cells: "#f56cc6", lines: "#1fd6cb" };
const LAYER_NAMES = { objects: "Objects", waypoints: "Waypoints", cells: "Tagged cells", lines: "Rows and columns" };
const INK = "#0c0f13";
const TOOLBAR_HEIGHT = 36;
const RIPPLE_FRAMES = 45;
const FEW_WAYPOINTS = 15;
const CLOSEST_GLIDE = 0.6;
const NUMBERED_FROM = 0.42; // further out, waypoints' numbers would hide the map

const pathOver = (cells) => cells.reduce((path, cell) => trace(path, outlineOf(...cell)), new Path2D());
const sameCell = (one, other) => one[0] === other[0] && one[1] === other[1];

/** What a node stands for on the map. */
function footprintOf(node) {
  const tags = new Set(node?.tags);
  const scripts =
    node?.kind === "team" ? node.effects.map(({ other }) => other).filter(({ kind }) => kind === "script") : [];
  const raised = node?.effects.map(({ other }) => other).filter(({ kind }) => kind === "team") ?? [];
  const cellsOf = (nodes) => nodes.flatMap(({ facts }) => facts.map(({ cell }) => cell)).filter(Boolean);
  const places = node && !["objects", "cells"].includes(node.kind) ? cellsOf([node, ...scripts]) : [];
  const cells = mission.taggedCells.filter(({ node: tag }) => tags.has(tag)).map(({ cell }) => cell);
  return {
    tags,
    places,
    cells,
    path: pathOver(cells),
    route: ["team", "script"].includes(node?.kind) ? places : [],
    holds: ({ tag, team }) => tags.has(tag) || (team !== undefined && (team === node || raised.includes(team))),
  };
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
  #hovered = null;
  #fitted = null;
  #redraw = oncePerPaint(() => this.#draw());

  constructor() {
    this.terrain = new Terrain(this.#redraw);
    this.camera = new Camera(this.#canvas, { least: 0.03, most: 3, onMove: this.#redraw });
    this.#resize();
    new ResizeObserver(() => this.#resize()).observe(this.#canvas);
    this.#canvas.addEventListener("pointermove", (event) => this.#hover(event));
    this.#canvas.addEventListener("pointerleave", () => this.#hover(null));
    this.#canvas.addEventListener("click", (event) => selection.set(this.#inspect(event).node));
    fill(
      find("#layers"),
      Object.keys(TINTS).map((layer) => this.#layerButton(layer)),
    );
    selection.watch((node) => this.#select(node));
    spot.watch(
      (cell) => cell && this.camera.glide(this.camera.framing(boxAround([middleOf(cell)], 1), 0, CLOSEST_GLIDE)),
    );
    frame.watch((now) => {
      this.#states = actorsAt(now);
      this.#redraw();
    });
  }

  fit() {
    this.#fitted = this.#wholeView();
    this.camera.glide(this.#fitted);
  }

  #wholeView() {
    const view = this.camera.framing(this.terrain.playable, TOOLBAR_HEIGHT / 2 + 4);
    return { ...view, y: view.y - TOOLBAR_HEIGHT / 2 / view.scale };
  }

  /** A view that held the whole map goes on holding it. */
  #resize() {
    if (!this.camera.width) return;
    if (
      !this.#fitted ||
      Object.entries(this.#fitted).every(([part, value]) => Math.abs(this.camera[part] - value) < 1e-6)
    ) {
      this.#fitted = this.#wholeView();
      this.camera.jump(this.#fitted);
    }
    this.#redraw();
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
    const options = { "aria-pressed": true, tint: TINTS[layer], onclick };
    return contents[layer].length && element("button", options, element("i", { class: "dot" }), LAYER_NAMES[layer]);
  }

  #select(node) {
    const { places, cells, holds } = (this.#footprint = footprintOf(node));
    const points = [...[...places, ...cells].map(middleOf), ...this.#states.filter(holds).map(({ point }) => point)];
    const box = boxAround(points, 30);
    if (points.length && this.camera.width && !this.camera.shows(box)) {
      this.camera.glide(this.camera.framing(box, 50, this.camera.scale));
    }
    spot.set(null);
    this.#redraw();
  }

  #hover(event) {
    const found = event && !this.camera.isDragging ? this.#inspect(event) : null;
    this.#hovered = found?.cell;
    this.#canvas.classList.toggle("pointing", Boolean(found?.node));
    if (found) showTooltip(event, found.lines);
    else hideTooltip();
    this.#redraw();
  }

  /** The cell under the pointer, what is there in words, and what a click would select. */
  #inspect(event) {
    const point = this.camera.pointAt(event);
    const [cell, state] = [cellUnder(point), this.#shown.has("objects") && this.#actorNear(point)];
    const [lines, nodes] = [[], []];
    const mention = (words, node) => {
      lines.push(`${words} “${node.name}”`);
      nodes.push(node);
    };
    if (state) {
      const { actor, house, health, tag, team } = state;
      lines.push(`${actor.type.name} (${actor.type.id})`, `${house.name} · ${health}% · ${actor.name}`);
      if (tag) mention("Tagged for", triggerOf(tag));
      if (team) mention("In team", team);
    }
    if (cell) {
      const remarks = [
        cellIs("deck", ...cell) && "under a bridge",
        !cellIs("visible", ...cell) && "outside the playable area",
      ];
      lines.push(
        [`Cell ${cell}`, landAt(...cell), `height ${heightAt(...cell)}`, ...remarks].filter(Boolean).join(" · "),
      );
      for (const { number } of mission.waypoints.filter((each) => sameCell(each.cell, cell)))
        lines.push(`Waypoint ${number}`);
      for (const { node } of mission.taggedCells.filter((each) => sameCell(each.cell, cell)))
        mention("Tagged for", triggerOf(node));
      for (const { axis, at, node } of mission.lines) {
        if (cell[axis === "row" ? 1 : 0] === at) mention(`On ${axis} ${at}, marked for`, triggerOf(node));
      }
    }
    return { cell, lines, node: nodes[0] ?? null };
  }

  #actorNear([across, down]) {
    const { scale } = this.camera;
    const reach = (state) =>
      Math.hypot(state.point[0] - across, state.point[1] - down) / (radiusOf(state, scale) + 3 / scale);
    const near = this.#states.filter((state) => reach(state) < 1);
    return near.sort((one, other) => reach(one) - reach(other))[0];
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
    if (this.#hovered) this.#wash(context, pathOver([this.#hovered]), CHOSEN, 0.15, 1);
    if (this.#shown.has("objects")) this.#drawObjects(context, box);
    this.#drawRoute(context);
    this.#drawLabels(context);
    this.#drawRipples(context);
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
    for (const state of this.#states) {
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
  #drawLabels(context) {
    const { scale } = this.camera;
    const isChosen = (cell) => this.#footprint.places.some((place) => sameCell(place, cell));
    const labels = [];
    for (const { number, cell } of mission.waypoints) {
      const point = middleOf(cell);
      if (isChosen(cell)) labels.unshift({ text: String(number), point, color: CHOSEN });
      else if (this.#shown.has("waypoints"))
        labels.push({ text: String(number), point, color: TINTS.waypoints, minor: true });
    }
    for (const { axis, at, cells, node } of this.#shown.has("lines") ? this.#lines : []) {
      const inView = cells.map(middleOf).filter((point) => this.camera.shows(boxAround([point], 50 / scale)));
      const color = this.#footprint.tags.has(node) ? CHOSEN : TINTS.lines;
      if (inView.length) labels.unshift({ text: `${axis} ${at}`, point: inView.at(-1), color });
    }
    if (spot.value) labels.unshift({ text: String(spot.value), point: middleOf(spot.value), color: CHOSEN });
    const taken = [];
    for (const label of labels) this.#drawLabel(context, label, taken);
  }

  #drawLabel(context, { text, point, color, minor }, taken) {
    const { scale } = this.camera;
    context.save();
    context.transform(1 / scale, 0, 0, 1 / scale, ...point);
    Object.assign(context, {
      font: "600 10px system-ui, sans-serif",
      textAlign: "center",
      fillStyle: color,
      strokeStyle: INK,
    });
    context.lineWidth = 1;
    const size = minor ? 2 : 3;
    const diamond = trace(new Path2D(), [
      [0, -size],
      [1.4 * size, 0],
      [0, size],
      [-1.4 * size, 0],
    ]);
    context.stroke(diamond);
    context.fill(diamond);
    const [across, down, half] = [point[0] * scale, point[1] * scale, context.measureText(text).width / 2 + 4];
    const isClear = taken.every(
      (other) => Math.abs(other.across - across) > other.half + half || Math.abs(other.down - down) > 15,
    );
    if (isClear && (!minor || scale > NUMBERED_FROM || mission.waypoints.length <= FEW_WAYPOINTS)) {
      taken.push({ across, down, half });
      context.fillStyle = minor ? `${INK}c0` : color;
      context.beginPath();
      context.roundRect(-half, -18, 2 * half, 14, 4);
      context.fill();
      context.fillStyle = minor ? color : INK;
      context.fillText(text, 0, -7.5);
    }
    context.restore();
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
