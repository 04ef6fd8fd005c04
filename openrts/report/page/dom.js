// Small helpers. Text from a map enters the page only through `element`, as text nodes.

export const FRAMES_PER_SECOND = 15;

export const find = (selector) => document.querySelector(selector);
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export function gameTime(frame) {
  const seconds = Math.floor(frame / FRAMES_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** How many of the ascending `values` are at most `limit`. */
export function countUpTo(values, limit) {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

function furnish(made, { tint, onclick, ...attributes }, children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  if (tint) made.style.setProperty("--tint", tint);
  if (onclick) made.addEventListener("click", onclick);
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

export const element = (tag, options, ...children) => furnish(document.createElement(tag), options, children);
export const shape = (tag, options, ...children) =>
  furnish(document.createElementNS(find("#graph").namespaceURI, tag), options, children);

export function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) parent.append(child);
}

/** Give a canvas one pixel for each of the screen's, and its context the page's units. */
export function freshContext(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return context;
}

/** A function that runs `work` before the next paint, however often it is called until then. */
export function oncePerPaint(work) {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      work();
    });
  };
}

/** On a narrow screen the panes lie one under another. The style sheet has the same width. */
export const isNarrow = () => matchMedia("(max-width: 860px)").matches;
