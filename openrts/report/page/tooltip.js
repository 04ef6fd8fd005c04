// The one tooltip. It follows a mouse, and a tap pins it until the next touch.

import { element, fill, find } from "./dom.js";

function showTooltip({ clientX, clientY, pointerType }, lines) {
  const tooltip = find("#tooltip");
  tooltip.hidden = !lines.length;
  fill(
    tooltip,
    lines.map((line) => element("p", {}, line)),
  );
  const [left, top] = pointerType === "touch" ? [-tooltip.offsetWidth / 2, 28] : [14, 16];
  tooltip.style.left = `${Math.max(Math.min(clientX + left, innerWidth - tooltip.offsetWidth - 8), 8)}px`;
  tooltip.style.top = `${Math.min(clientY + top, innerHeight - tooltip.offsetHeight - 8)}px`;
}

function hideTooltip() {
  find("#tooltip").hidden = true;
}

/** It remembers where the reader points at a surface, so that the words can be told again when what is there changes. */
export class Pointing {
  #pointer = null;

  /** `describe` gives the lines for a pointer's event. `onChange` hears when the pointer moves or leaves. */
  constructor(surface, describe, onChange = () => this.refresh()) {
    this.describe = describe;
    const pointAt = (pointer) => {
      if (this.#pointer && !pointer) hideTooltip();
      this.#pointer = pointer;
      onChange();
    };
    const isTouch = (event) => event.pointerType === "touch";
    surface.addEventListener("pointermove", (event) => isTouch(event) || pointAt(event));
    surface.addEventListener("pointerleave", (event) => isTouch(event) || pointAt(null));
    surface.addEventListener("click", (event) => isTouch(event) && pointAt(event));
    addEventListener("pointerdown", (event) => isTouch(event) && pointAt(null));
  }

  get pointer() {
    return this.#pointer;
  }

  refresh() {
    if (this.#pointer) showTooltip(this.#pointer, this.describe(this.#pointer));
  }
}
