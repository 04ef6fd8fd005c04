// The replay's controls, and its firings along a line.

import { wheelFactor } from "./camera.js";
import {
  clamp,
  countUpTo,
  element,
  fill,
  find,
  FRAMES_PER_SECOND,
  freshContext,
  gameTime,
  hideTooltip,
  oncePerPaint,
  showTooltip,
} from "./dom.js";
import { frame, mission, replay, selection } from "./state.js";

const RULER_SECONDS = [1, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 36000];
const TICKER = { frames: 10 * FRAMES_PER_SECOND, most: 3 };
const ENDING_COLORS = { win: "#7fd6a4", lose: "#ff7b72", crash: "#ff7b72" };
const SNAP_PIXELS = 4;
const SHORTEST_SPAN = 10 * FRAMES_PER_SECOND;

export class Timeline {
  #canvas = find("#marks");
  #scrub = find("#scrub");
  #playing = 0;
  #ticker = "";
  // The frames on the line. A mission's opening is often too crowded to make out without zooming.
  #span = { first: 0, last: replay.last };
  #redraw = oncePerPaint(() => this.#draw());
  #firings = mission.nodes
    .filter(({ kind }) => kind === "trigger")
    .flatMap((node) => node.firings.map((at) => ({ node, at })))
    .sort((one, other) => one.at - other.at);
  #frames = this.#firings.map(({ at }) => at);

  constructor() {
    find("#replay").hidden = false;
    this.#showSpan(0, replay.last);
    this.#scrub.addEventListener("wheel", (event) => this.#zoom(event), { passive: false });
    this.#scrub.addEventListener("input", () => frame.set(Number(this.#scrub.value)));
    this.#scrub.addEventListener("pointermove", (event) => this.#hover(event));
    this.#scrub.addEventListener("pointerleave", hideTooltip);
    this.#scrub.addEventListener("pointerdown", (down) => {
      const click = (up) => up.clientX === down.clientX && this.#visit(this.#near(up)[0]);
      this.#scrub.addEventListener("click", click, { once: true });
    });
    find("#play").addEventListener("click", () => this.toggle());
    find("#earlier").addEventListener("click", () => this.skip(-1));
    find("#later").addEventListener("click", () => this.skip(1));
    new ResizeObserver(this.#redraw).observe(this.#canvas);
    selection.watch(this.#redraw);
    frame.watch(() => this.#tell());
    this.#tell();
  }

  seek(to) {
    frame.set(clamp(to, 0, replay.last));
  }

  toggle() {
    const starts = !this.#playing;
    cancelAnimationFrame(this.#playing);
    this.#playing = 0;
    find("#play").setAttribute("aria-pressed", starts);
    if (!starts) return;
    if (frame.value >= replay.last) frame.set(0);
    let before = performance.now();
    const step = () => {
      const seconds = Math.min((performance.now() - before) / 1000, 0.25); // a hidden tab is as good as paused
      before = performance.now();
      this.seek(frame.value + seconds * FRAMES_PER_SECOND * Number(find("#speed").value));
      this.#playing = requestAnimationFrame(step);
      if (frame.value >= replay.last) this.toggle();
    };
    step();
  }

  /** To the next firing, or with -1 to the one before. */
  skip(direction) {
    const passed =
      direction > 0 ? countUpTo(this.#frames, frame.value) : countUpTo(this.#frames, Math.ceil(frame.value) - 1) - 1;
    if (this.#firings[passed]) this.#visit(this.#firings[passed]);
    else this.seek(direction > 0 ? replay.last : 0);
  }

  #visit(firing) {
    if (!firing) return;
    this.seek(firing.at);
    selection.set(firing.node);
  }

  get #length() {
    return this.#span.last - this.#span.first;
  }

  #showSpan(start, length) {
    const first = Math.round(clamp(start, 0, replay.last - length));
    this.#span = { first, last: first + length };
    Object.assign(this.#scrub, { min: first, max: first + length, value: Math.floor(frame.value) });
    this.#redraw();
  }

  #zoom(event) {
    event.preventDefault();
    const pivot = this.#frameAt(event);
    const length = Math.round(clamp(this.#length / wheelFactor(event), SHORTEST_SPAN, replay.last));
    this.#showSpan(pivot - ((pivot - this.#span.first) * length) / (this.#length || 1), length);
    this.seek(clamp(frame.value, this.#span.first, this.#span.last));
  }

  #frameAt({ offsetX }) {
    return this.#span.first + clamp(offsetX / this.#canvas.clientWidth, 0, 1) * this.#length;
  }

  /** The firings under the pointer, nearest first. */
  #near(event) {
    const [at, slack] = [this.#frameAt(event), (SNAP_PIXELS * this.#length) / this.#canvas.clientWidth];
    const near = this.#firings.slice(countUpTo(this.#frames, at - slack), countUpTo(this.#frames, at + slack));
    return near.sort((one, other) => Math.abs(one.at - at) - Math.abs(other.at - at));
  }

  #hover(event) {
    const names = new Set(this.#near(event).map(({ node, at }) => `${gameTime(at)} ${node.name}`));
    showTooltip(event, names.size ? [...names].slice(0, 6) : [gameTime(this.#frameAt(event))]);
  }

  #tell() {
    const now = Math.floor(frame.value);
    if (now < this.#span.first || now > this.#span.last) this.#showSpan(now - this.#length / 10, this.#length);
    this.#scrub.value = now;
    this.#scrub.setAttribute("aria-valuetext", gameTime(now));
    fill(find("#clock"), gameTime(now), element("small", {}, `frame ${now}`));
    const passed = countUpTo(this.#frames, now);
    const first = Math.max(countUpTo(this.#frames, now - TICKER.frames), passed - TICKER.most);
    if (this.#ticker === `${first} ${passed}`) return;
    this.#ticker = `${first} ${passed}`;
    const entry = ({ node, at }) =>
      element(
        "li",
        {},
        element("button", { onclick: () => selection.set(node) }, element("time", {}, gameTime(at)), node.name),
      );
    fill(find("#ticker"), this.#firings.slice(first, passed).map(entry));
  }

  #draw() {
    const [context, width, { first }] = [freshContext(this.#canvas), this.#canvas.clientWidth, this.#span];
    const across = (at) => Math.round(((at - first) / (this.#length || 1)) * (width - 2));
    const marks = (frames, color, top, height, thickness) => {
      context.fillStyle = color;
      for (const x of new Set(frames.map(across))) context.fillRect(x + 1 - thickness / 2, top, thickness, height);
    };
    context.fillStyle = "#0c0f13";
    context.fillRect(0, 4, width, 26);
    const spacing = RULER_SECONDS.map((seconds) => seconds * FRAMES_PER_SECOND).find(
      (frames) => across(first + frames) > 48,
    );
    Object.assign(context, { font: "10px system-ui, sans-serif", fillStyle: "#939daa" });
    for (let at = Math.ceil(first / spacing) * spacing; spacing && across(at) < width - 34; at += spacing) {
      context.fillRect(across(at), 30, 1, 5);
      context.fillText(gameTime(at), across(at) + 3, 42);
    }
    marks(this.#frames, selection.value?.firings.length ? "#7a6f58" : "#f2c261c0", 10, 14, 2);
    marks(selection.value?.firings ?? [], "#f2c261", 4, 26, 4);
    if (ENDING_COLORS[replay.outcome]) marks([replay.last], ENDING_COLORS[replay.outcome], 4, 26, 8);
  }
}
