// The replay's controls, and its firings along a line.

import { slackOf, wheelFactor } from "./camera.js";
import {
  clamp,
  countUpTo,
  element,
  fill,
  find,
  FRAMES_PER_SECOND,
  freshContext,
  gameTime,
  oncePerPaint,
} from "./dom.js";
import { frame, replay, selection, timetable } from "./state.js";
import { Pointing } from "./tooltip.js";

const RULER_SECONDS = [1, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 36000];
const TICKER = { frames: 10 * FRAMES_PER_SECOND, most: 3 };
const ENDING_COLORS = { win: "#7fd6a4", lose: "#ff7b72", crash: "#ff7b72" };
const MOMENT_COLOR = "#ff7b72";
const SHORTEST_SPAN = 10 * FRAMES_PER_SECOND;

export class Timeline {
  #canvas = find("#marks");
  #scrub = find("#scrub");
  #playing = 0;
  #ticker = "";
  // The frames on the line. A mission's opening is often too crowded to make out without zooming.
  #span = { first: 0, last: replay.last };
  #redraw = oncePerPaint(() => this.#draw());
  #firings = timetable.filter(({ node }) => node.kind === "trigger");
  #frames = this.#firings.map(({ at }) => at);
  #visited = null; // several firings may share a frame, so the frame alone doesn't say which one the reader is at
  #pointing;

  constructor() {
    const line = find("#timeline");
    find("#replay").hidden = false;
    this.fit();
    this.#scrub.addEventListener("input", () => frame.set(Number(this.#scrub.value)));
    this.#pointing = new Pointing(line, (pointer) => this.#wordsAt(pointer));
    line.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    line.addEventListener("pointerdown", (event) => this.#press(event));
    line.addEventListener("click", () => this.#scrub.focus({ preventScroll: true }));
    find("#play").addEventListener("click", () => this.toggle());
    find("#earlier").addEventListener("click", () => this.skip(-1));
    find("#later").addEventListener("click", () => this.skip(1));
    new ResizeObserver(this.#redraw).observe(this.#canvas);
    selection.watch(this.#redraw);
    frame.watch(() => this.#tell());
    this.seek(replay.moments[0]?.at ?? 0);
    this.#tell();
  }

  get place() {
    const span = this.#length < replay.last ? this.#span : null;
    return { now: frame.value, span, speed: find("#speed").value, isPlaying: Boolean(this.#playing) };
  }

  set place({ now, span, speed, isPlaying }) {
    find("#speed").value = speed;
    this.seek(now);
    if (span) this.#showSpan(span.first, span.last - span.first);
    if (isPlaying) this.toggle();
  }

  fit() {
    this.#showSpan(0, replay.last);
  }

  /** The `pivot` is the frame that stays where it is. By default it is the present one. */
  zoom(factor, pivot = clamp(frame.value, this.#span.first, this.#span.last)) {
    const length = Math.round(clamp(this.#length / factor, SHORTEST_SPAN, replay.last));
    this.#showSpan(pivot - ((pivot - this.#span.first) * length) / (this.#length || 1), length);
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

  /** Go to the next firing, or with -1 to the one before. */
  skip(direction) {
    const first = direction > 0 ? countUpTo(this.#frames, Math.ceil(frame.value) - 1) : this.#passed - 1;
    const next = this.#firings[this.#position < 0 ? first : this.#position + direction];
    if (next) this.#visit(next);
    else this.seek(direction > 0 ? replay.last : 0);
  }

  /** The position among the firings of the one that the reader is at, or -1. */
  get #position() {
    if (this.#visited?.at === frame.value) return this.#firings.indexOf(this.#visited);
    return this.#firings.findIndex(({ node, at }) => at === frame.value && node === selection.value);
  }

  get #passed() {
    return countUpTo(this.#frames, frame.value);
  }

  #visit(firing) {
    this.#visited = firing;
    this.seek(firing.at);
    selection.set(firing.node);
    this.#tell();
  }

  get #length() {
    return this.#span.last - this.#span.first;
  }

  #showSpan(start, wanted) {
    const length = Math.min(wanted, replay.last);
    const first = Math.round(clamp(start, 0, replay.last - length));
    this.#span = { first, last: first + length };
    Object.assign(this.#scrub, { min: first, max: first + length, value: Math.floor(frame.value) });
    this.#redraw();
  }

  #wheel(event) {
    event.preventDefault();
    this.zoom(wheelFactor(event), this.#frameAt(event));
  }

  /** A press that strays scrubs. One that doesn't picks the nearest mark, or the next firing of a mark that has several. */
  #press(down) {
    const [line, ending] = [down.currentTarget, new AbortController()];
    const listen = (kind, listener) => line.addEventListener(kind, listener, { signal: ending.signal });
    const scrubTo = (pointer) => this.seek(Math.round(this.#frameAt(pointer)));
    let isDrag = false;
    line.setPointerCapture(down.pointerId);
    listen("pointermove", (move) => {
      isDrag ||= Math.abs(move.clientX - down.clientX) > slackOf(down);
      if (isDrag) scrubTo(move);
    });
    listen("pointerup", () => {
      if (isDrag) return;
      const near = this.#near(down);
      const mark = near.filter(({ at }) => at === near[0].at);
      if (mark.length) this.#visit(mark[(mark.indexOf(this.#firings[this.#position]) + 1) % mark.length]);
      else scrubTo(down);
    });
    listen("lostpointercapture", () => ending.abort());
  }

  #frameAt({ clientX }) {
    const { left, width } = this.#canvas.getBoundingClientRect();
    return this.#span.first + clamp((clientX - left - 1) / (width - 2), 0, 1) * this.#length;
  }

  #slackAt(pointer) {
    return (slackOf(pointer) * this.#length) / this.#canvas.clientWidth;
  }

  /** The firings under the pointer, nearest first. */
  #near(pointer) {
    const [at, slack] = [this.#frameAt(pointer), this.#slackAt(pointer)];
    const near = this.#firings.slice(countUpTo(this.#frames, at - slack), countUpTo(this.#frames, at + slack));
    return near.sort((one, other) => Math.abs(one.at - at) - Math.abs(other.at - at));
  }

  #wordsAt(pointer) {
    const moments = replay.moments.filter(({ at }) => Math.abs(at - this.#frameAt(pointer)) <= this.#slackAt(pointer));
    const names = new Set(
      [...moments, ...this.#near(pointer)].map(({ at, text, node }) => `${gameTime(at)} ${text ?? node.name}`),
    );
    return names.size ? [...names].slice(0, 6) : [gameTime(this.#frameAt(pointer))];
  }

  #tell() {
    const now = Math.floor(frame.value);
    if (now < this.#span.first || now > this.#span.last) this.#showSpan(now - this.#length / 10, this.#length);
    this.#scrub.value = now;
    this.#scrub.setAttribute("aria-valuetext", gameTime(now));
    fill(find("#clock"), gameTime(now), element("small", {}, `frame ${now}`));
    this.#redraw();
    const passed = this.#visited?.at === frame.value ? this.#position + 1 : this.#passed;
    const first = Math.max(countUpTo(this.#frames, now - TICKER.frames), passed - TICKER.most);
    if (this.#ticker === `${first} ${passed}`) return;
    this.#ticker = `${first} ${passed}`;
    const entry = ({ node, at }) =>
      element(
        "li",
        {},
        element(
          "button",
          { title: node.name, onclick: () => selection.set(node) },
          element("time", {}, gameTime(at)),
          node.name,
        ),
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
    const moments = replay.moments.map(({ at }) => at);
    marks(moments, MOMENT_COLOR, 0, 30, 4);
    marks(moments, MOMENT_COLOR, 0, 7, 12);
    marks([frame.value], "#ffffff", 0, this.#canvas.clientHeight, 2);
    this.#pointing.refresh();
  }
}
