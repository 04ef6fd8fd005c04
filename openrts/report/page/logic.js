// The logic pane: the selection in the middle, its causes in columns to the left and its effects to the right.

import { boxAround, Camera } from "./camera.js";
import { clamp, fill, find, gameTime, shape } from "./dom.js";
import { frame, hasFired, mission, selection } from "./state.js";
import { Pointing } from "./tooltip.js";

const BOX = { width: 150, height: 34 };
const [COLUMN_PITCH, ROW_PITCH] = [220, 40];
const TALLEST_COLUMN = 12;
const FARTHEST_TO_FIT = 12;
const SMALLEST_READABLE = 0.82;
const LONGEST_NAME = 21;

const shortened = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

/**
 * The columns on one side of `center`, nearest first. So that no edge has to run backwards, a node that is met again
 * is drawn again, as a faint echo that leads no further.
 */
function columnsFrom(center, direction, depth, isOpened) {
  const seen = new Set([center.node]);
  const columns = [];
  for (let near = [center]; near.length && columns.length < depth;) {
    const found = new Map();
    for (const from of near.filter(({ isEcho }) => !isEcho)) {
      for (const edge of from.node[direction < 0 ? "causes" : "effects"]) {
        if (edge.other === from.node || edge.other.bare) continue;
        if (!found.has(edge.other))
          found.set(edge.other, { node: edge.other, isEcho: seen.has(edge.other), links: new Map() });
        const { links } = found.get(edge.other);
        links.set(from, [...(links.get(from) ?? []), edge]);
      }
    }
    const x = direction * (columns.length + 1) * COLUMN_PITCH;
    near = [...found.values()].sort((one, other) => one.isEcho - other.isEcho);
    near = near.slice(0, isOpened(x) || found.size <= TALLEST_COLUMN + 1 ? Infinity : TALLEST_COLUMN);
    for (const { node } of near) seen.add(node);
    stack(near, x);
    if (near.length) columns.push({ x, boxes: near, leftOut: found.size - near.length });
  }
  return columns;
}

/** Put each box level with its neighbours, as nearly as the others allow. */
function stack(boxes, x) {
  const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;
  for (const box of boxes) box.wish = mean([...box.links.keys()].map(({ y }) => y));
  boxes.sort((one, other) => one.wish - other.wish);
  const runs = [];
  const topOf = (run) => mean(run.map(({ wish }, row) => wish - row * ROW_PITCH));
  for (const box of boxes) {
    let run = [box];
    while (runs.length && topOf(runs.at(-1)) + runs.at(-1).length * ROW_PITCH > topOf(run))
      run = [...runs.pop(), ...run];
    runs.push(run);
  }
  for (const run of runs) {
    const top = topOf(run);
    run.forEach((box, row) => Object.assign(box, { x, y: top + row * ROW_PITCH }));
  }
}

function edgeShape(near, far, edges, isLabelled) {
  const [cause, effect] = near.x < far.x ? [near, far] : [far, near];
  const [start, end] = [cause.x + BOX.width / 2, effect.x - BOX.width / 2];
  const middle = (start + end) / 2;
  const words = edges.map((edge) => edge.words).join(", ");
  return shape(
    "g",
    { class: edges.every(({ hindrance }) => hindrance) ? "edge hindrance" : "edge", "aria-label": words },
    shape("path", { d: `M${start} ${cause.y}C${middle} ${cause.y} ${middle} ${effect.y} ${end} ${effect.y}` }),
    isLabelled &&
      shape("text", { x: middle, y: far.y + clamp((near.y - far.y) / 2, -12, 12) - 4 }, shortened(words, 16)),
  );
}

const leadsOn = ({ node, x, isEcho }) =>
  !isEcho && node[x < 0 ? "causes" : "effects"].some(({ other }) => !other.bare && other !== node);

/** Three dots on the far side of a box say that there is more to be had by selecting it. */
const stubShape = ({ x, y }) =>
  shape("text", { class: "remark", x: x + Math.sign(x) * (BOX.width / 2 + 9), y: y + 1 }, "…");

function nodeShape({ node, x, y, isEcho }) {
  const made = shape(
    "g",
    {
      class: isEcho ? "node echo" : "node",
      role: "button",
      tabindex: 0,
      transform: `translate(${x - BOX.width / 2} ${y - BOX.height / 2})`,
      "aria-current": node === selection.value && !isEcho,
      "aria-label": node.name,
      tint: node.color,
      onclick: () => selection.set(node),
    },
    shape("rect", { ...BOX, rx: ["local", "global", "timer", "outcome"].includes(node.kind) ? 14 : 5 }),
    shape("text", { x: 10, y: 15 }, shortened(node.name, LONGEST_NAME)),
    shape("text", { x: 10, y: 27.5, class: "caption" }, shortened(node.caption, 17)),
    node.firings.length && shape("text", { x: BOX.width - 6, y: 27.5, class: "when" }, gameTime(node.firings[0])),
  );
  made.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    selection.set(node);
    find('.node[aria-current="true"]').focus();
  });
  return made;
}

export class LogicPane {
  #surface = find("#graph");
  #opened = new Set();
  #shapes = [];
  #extent;

  constructor() {
    this.camera = new Camera(this.#surface, { least: 0.15, most: 2, onMove: () => this.#transform() });
    const refocus = () => {
      this.#opened.clear();
      this.#draw();
      this.#frameCenter();
    };
    new Pointing(this.#surface, ({ target }) => [target.closest(".node, .edge")?.ariaLabel].filter(Boolean));
    selection.watch(refocus);
    frame.watch(() => this.#markFired());
    find("#depth").addEventListener("change", refocus);
    let size = `${this.camera.width} ${this.camera.height}`;
    new ResizeObserver(() => {
      const before = size;
      size = `${this.camera.width} ${this.camera.height}`;
      if (size !== before) refocus();
    }).observe(this.#surface);
    refocus();
  }

  fit() {
    this.camera.glide(this.camera.framing(this.#extent, 12, 1));
  }

  zoom(factor) {
    this.camera.zoom(factor);
  }

  get place() {
    return { view: this.camera.view, depth: find("#depth").value };
  }

  set place({ view, depth }) {
    find("#depth").value = depth;
    this.#draw();
    this.camera.jump(view);
  }

  /** With nothing selected, the question is how the mission is won. */
  #centerNode() {
    const ending = mission.nodes.find(({ kind, causes }) => kind === "outcome" && causes.length);
    const busiest = () =>
      mission.nodes.reduce((most, node) => (node.effects.length > most.effects.length ? node : most));
    return selection.value ?? ending ?? busiest();
  }

  #draw() {
    const center = { node: this.#centerNode(), x: 0, y: 0, links: new Map() };
    const depth = Number(find("#depth").value);
    const sides = [-1, 1].map((direction) =>
      columnsFrom(center, direction, depth || FARTHEST_TO_FIT, (x) => this.#opened.has(x)),
    );
    const columns = depth ? sides.flat() : this.#thoseThatFit(sides);
    const boxes = [center, ...columns.flatMap((column) => column.boxes)];
    const followed = new Set(boxes.flatMap(({ links }) => [...links.keys()]));
    const stubs = boxes.filter((box) => box !== center && !followed.has(box) && leadsOn(box)).map(stubShape);
    const edges = boxes.map((far) =>
      [...far.links].map(([near, all], index) => edgeShape(near, far, all, index === 0)),
    );
    this.#shapes = boxes.map((box) => [box.node, nodeShape(box)]);
    const more = columns.filter(({ leftOut }) => leftOut).map((column) => this.#moreShape(column));
    const alone =
      boxes.length === 1 && shape("text", { class: "remark", y: 40 }, "Nothing else in the logic touches it.");
    fill(
      find("#drawing"),
      edges,
      stubs,
      this.#shapes.map(([, made]) => made),
      more,
      alone,
    );
    const [across, down] = [BOX.width / 2 + 8, BOX.height / 2];
    const corners = boxes.flatMap(({ x, y }) => [
      [x - across, y - down],
      [x + across, y + down + (more.length ? 16 : 0)],
    ]);
    this.#extent = boxAround(corners);
    this.#markFired();
  }

  /** Each side's nearest column, then further ones by turns for as long as they can be read. */
  #thoseThatFit(sides) {
    const [width, height] = [this.camera.width, this.camera.height].map((size) => (size - 24) / SMALLEST_READABLE);
    const isLowEnough = ({ boxes }) => boxes.length * ROW_PITCH <= Math.max(height, 5 * ROW_PITCH);
    const low = sides.flatMap((side) => side.filter((_, at) => side.slice(1, at + 1).every(isLowEnough)));
    const room = Math.max(Math.floor((width - BOX.width) / COLUMN_PITCH), 2);
    return low.sort((one, other) => Math.abs(one.x) - Math.abs(other.x)).slice(0, room);
  }

  #moreShape({ x, boxes, leftOut }) {
    const onclick = () => {
      this.#opened.add(x);
      this.#draw();
    };
    return shape("text", { class: "remark more", x, y: boxes.at(-1).y + BOX.height, onclick }, `and ${leftOut} more`);
  }

  /** All of the drawing if it can be read so, or else as much as fits around the selection. */
  #frameCenter() {
    if (!this.camera.width) return;
    const whole = this.camera.framing(this.#extent, 12, 1);
    const scale = Math.max(whole.scale, SMALLEST_READABLE);
    const { left, top, right, bottom } = this.#extent;
    const nearCenter = (least, most, size) => {
      const reach = size / 2 / scale - 12;
      return most - least <= 2 * reach ? (least + most) / 2 : clamp(0, least + reach, most - reach);
    };
    this.camera.jump({
      x: nearCenter(left, right, this.camera.width),
      y: nearCenter(top, bottom, this.camera.height),
      scale,
    });
  }

  #transform() {
    const { scale, box } = this.camera;
    find("#drawing").setAttribute("transform", `scale(${scale}) translate(${-box.left} ${-box.top})`);
  }

  #markFired() {
    for (const [node, made] of this.#shapes) made.classList.toggle("past", hasFired(node));
  }
}
