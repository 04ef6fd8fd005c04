// The markers on the map and the labels above them, which keep their size at every zoom.

import { trace } from "./ground.js";

const INK = "#0c0f13";
const LABEL = { top: -18, height: 14 };

function drawMarker(context, size) {
  const diamond = trace(new Path2D(), [
    [0, -size],
    [1.4 * size, 0],
    [0, size],
    [-1.4 * size, 0],
  ]);
  context.stroke(diamond);
  context.fill(diamond);
}

/**
 * A label is `{ text, point, color, minor, subject }`. One that would cover an earlier one keeps only its marker, unless
 * it `stacks` above it. The result is the boxes that were drawn, in pixels from the map's origin.
 */
export function drawLabels(context, labels, scale) {
  const boxes = [];
  for (const { text, point, color, minor, stacks, subject } of labels) {
    context.save();
    context.transform(1 / scale, 0, 0, 1 / scale, ...point);
    Object.assign(context, { font: "600 10px system-ui, sans-serif", textAlign: "center", lineWidth: 1 });
    Object.assign(context, { fillStyle: color, strokeStyle: INK });
    drawMarker(context, minor ? 2 : 3);
    const [across, down, half] = [point[0] * scale, point[1] * scale, context.measureText(text).width / 2 + 4];
    const isClear = (top) =>
      boxes.every(
        (box) => Math.abs(box.across - across) > box.half + half || Math.abs(box.top - down - top) > LABEL.height,
      );
    let top = LABEL.top;
    while (stacks && !isClear(top)) top -= LABEL.height + 1;
    if (text && isClear(top)) {
      // A long label slides sideways to stay within the view.
      const { e: middle, a: ratio } = context.getTransform();
      const [before, after] = [middle / ratio, (context.canvas.width - middle) / ratio];
      const shift = before > 0 && after > 0 ? Math.max(half - before, 0) - Math.max(half - after, 0) : 0;
      boxes.push({ across: across + shift, top: down + top, half, subject });
      context.fillStyle = minor ? `${INK}c0` : color;
      context.beginPath();
      context.roundRect(shift - half, top, 2 * half, LABEL.height, 4);
      context.fill();
      context.fillStyle = minor ? color : INK;
      context.fillText(text, shift, top + 10.5);
    }
    context.restore();
  }
  return boxes;
}

/** The subject of the label that was drawn at a point of the map. */
export function labelledAt(boxes, point, scale) {
  const [x, y] = point.map((part) => part * scale);
  return boxes.find(({ across, top, half }) => Math.abs(x - across) <= half && y >= top && y <= top + LABEL.height)
    ?.subject;
}
