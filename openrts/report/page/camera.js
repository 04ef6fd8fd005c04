// Panning and zooming by mouse, touch and keyboard, for the map and the graph alike.

import { clamp } from "./dom.js";

const GLIDE_MILLISECONDS = 320;
const WHEEL_LINE = 30;

/** A pointer may stray by this many pixels and still have clicked. A finger is less steady than a mouse. */
export const slackOf = ({ pointerType }) => (pointerType === "touch" ? 12 : 4);

/** How far a turn of the wheel zooms in. A trackpad's pinch comes as small turns with Ctrl. */
export const wheelFactor = ({ deltaY, deltaMode, ctrlKey }) =>
  Math.exp(-deltaY * (deltaMode ? WHEEL_LINE : 1) * (ctrlKey ? 0.01 : 0.002));

/** `x` and `y` are the point in the middle of the view. A box is `{ left, top, right, bottom }`. */
export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  #pointers = new Map();
  #slack = 0; // what is left of it: below zero, the press has become a drag
  #glide = 0;

  constructor(surface, { least, most, onMove }) {
    Object.assign(this, { surface, least, most, onMove });
    surface.addEventListener("pointerdown", (event) => {
      this.#pointers.set(event.pointerId, event);
      this.#slack = slackOf(event);
    });
    addEventListener("pointermove", (event) => this.#drag(event));
    for (const ending of ["pointerup", "pointercancel"]) {
      addEventListener(ending, (event) => {
        this.#pointers.delete(event.pointerId);
        surface.classList.remove("dragging");
      });
    }
    surface.addEventListener("click", (event) => this.#slack < 0 && event.stopImmediatePropagation(), true);
    surface.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  get width() {
    return this.surface.clientWidth;
  }

  get height() {
    return this.surface.clientHeight;
  }

  get view() {
    return { x: this.x, y: this.y, scale: this.scale };
  }

  get isDragging() {
    return this.#pointers.size > 0 && this.#slack < 0;
  }

  get box() {
    const [across, down] = [this.width / 2 / this.scale, this.height / 2 / this.scale];
    return { left: this.x - across, top: this.y - down, right: this.x + across, bottom: this.y + down };
  }

  pointAt({ clientX, clientY }) {
    const [bounds, box] = [this.surface.getBoundingClientRect(), this.box];
    return [box.left + (clientX - bounds.left) / this.scale, box.top + (clientY - bounds.top) / this.scale];
  }

  shows({ left, top, right, bottom }) {
    const box = this.box;
    return left >= box.left && top >= box.top && right <= box.right && bottom <= box.bottom;
  }

  /** The view that holds a box with a margin round it. */
  framing({ left, top, right, bottom }, margin, most = this.most) {
    const scale = Math.min((this.width - 2 * margin) / (right - left), (this.height - 2 * margin) / (bottom - top));
    return { x: (left + right) / 2, y: (top + bottom) / 2, scale: clamp(scale || most, this.least, most) };
  }

  jump(view) {
    cancelAnimationFrame(this.#glide);
    Object.assign(this, view);
    this.onMove();
  }

  glide({ x = this.x, y = this.y, scale = this.scale }) {
    const from = { x: this.x, y: this.y, scale: this.scale, time: performance.now() };
    const ratio = clamp(scale, this.least, this.most) / from.scale;
    const duration = matchMedia("(prefers-reduced-motion)").matches ? Number.MIN_VALUE : GLIDE_MILLISECONDS;
    const step = () => {
      const done = 1 - (1 - Math.min((performance.now() - from.time) / duration, 1)) ** 3;
      this.jump({
        x: from.x + (x - from.x) * done,
        y: from.y + (y - from.y) * done,
        scale: from.scale * ratio ** done,
      });
      if (done < 1) this.#glide = requestAnimationFrame(step);
    };
    step();
  }

  zoom(factor) {
    this.glide({ scale: this.scale * factor });
  }

  pan(across, down) {
    this.jump({ x: this.x + across / this.scale, y: this.y + down / this.scale });
  }

  #zoomAt(pointer, factor) {
    const [x, y] = this.pointAt(pointer);
    const scale = clamp(this.scale * factor, this.least, this.most);
    const kept = this.scale / scale;
    this.jump({ x: x + (this.x - x) * kept, y: y + (this.y - y) * kept, scale });
  }

  #wheel(event) {
    event.preventDefault();
    this.#zoomAt(event, wheelFactor(event));
  }

  #drag(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    const pivot = [...this.#pointers.values()].find((pointer) => pointer !== last);
    this.#pointers.set(event.pointerId, event);
    this.#slack -= apart(event, last);
    this.surface.classList.toggle("dragging", this.isDragging);
    if (pivot) this.#zoomAt(pivot, apart(event, pivot) / (apart(last, pivot) || 1));
    else this.pan(last.clientX - event.clientX, last.clientY - event.clientY);
  }
}

export function boxAround(points, margin = 0) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    [box.left, box.right] = [Math.min(box.left, x - margin), Math.max(box.right, x + margin)];
    [box.top, box.bottom] = [Math.min(box.top, y - margin), Math.max(box.bottom, y + margin)];
  }
  return box;
}
