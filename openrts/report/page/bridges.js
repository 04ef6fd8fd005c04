// Bridges, which fall and are mended as the replay runs.

import { boxAround } from "./camera.js";
import { deckAt, HALF_WIDTH, heightAt, project, setCellFlag } from "./ground.js";
import { mission, replay } from "./state.js";

const NO_CELLS = [];
const spans = mission.terrain.bridges.map((bridge) => ({ ...bridge, changes: [], down: null }));
for (const change of replay?.bridges ?? []) spans[change.bridge].changes.push(change);
const fallenCells = new Set();

export const isFallenBridge = (x, y) => fallenCells.size > 0 && fallenCells.has(`${x},${y}`);

function cellsDownAt({ cells, fallen, changes }, now) {
  const last = changes.findLast((change) => change.frame <= now);
  if (!last) return fallen;
  return last.standing ? NO_CELLS : cells;
}

/** Put each bridge as it is on a frame. The result has a box of the map around each one that has changed. */
export function setBridgesAt(now) {
  const changed = spans.filter((span) => span.down !== cellsDownAt(span, now));
  for (const span of changed) {
    span.down = cellsDownAt(span, now);
    const down = new Set(span.down.map(String));
    for (const cell of span.cells) {
      const isDown = down.has(String(cell));
      setCellFlag(span.high ? "deck" : "low_bridge", ...cell, !isDown);
      if (isDown) fallenCells.add(String(cell));
      else fallenCells.delete(String(cell));
    }
  }
  const corners = ([x, y]) => [heightAt(x, y), deckAt(x, y)].map((level) => project(x, y, level));
  return changed.map(({ cells }) => boxAround(cells.flatMap(corners), 2 * HALF_WIDTH));
}
