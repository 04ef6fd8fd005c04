// What all the panes share: the mission, the selection and the frame.

import { find } from "./dom.js";

class Signal {
  #listeners = [];

  constructor(value) {
    this.value = value;
  }

  set(value) {
    if (value === this.value) return;
    this.value = value;
    for (const listener of this.#listeners) listener(value);
  }

  watch(listener) {
    this.#listeners.push(listener);
  }
}

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

export function runningTotals(differences) {
  let total = 0;
  return differences.map((difference) => (total += difference));
}

/** Positions in the list of nodes become the nodes themselves. */
function connect({ nodes, edges, findings, taggedCells, lines }) {
  for (const node of nodes) Object.assign(node, { causes: [], effects: [], findings: [], firings: [] });
  for (const node of nodes) node.tags = node.tags.map((index) => nodes[index]);
  for (const [cause, effect, words, hindrance] of edges) {
    nodes[effect].causes.push({ other: nodes[cause], words, hindrance });
    nodes[cause].effects.push({ other: nodes[effect], words, hindrance });
  }
  const referrers = [nodes.flatMap((node) => node.facts), findings, taggedCells, lines, replay?.log ?? []];
  for (const referrer of referrers.flat()) referrer.node = nodes[referrer.node] ?? null;
  for (const finding of findings) finding.node?.findings.push(finding);
  for (const { node, gaps, count } of replay?.moments ?? []) {
    Object.assign(nodes[node], { firings: runningTotals(gaps), count });
  }
}

export const mission = JSON.parse(find("#data").textContent);
export const cellLayers = new Uint8Array(await (await unpack(mission.terrain.layers)).arrayBuffer());
export const { actors: actorRecords, replay } = await (await unpack(mission.motion)).json();
connect(mission);

export const selection = new Signal(null);
export const frame = new Signal(0);
/** A cell that the reader has asked to see. */
export const spot = new Signal(null);

/** For a tag, or what it rides on, the trigger is what the reader is after. */
export const triggerOf = (tag) => tag.effects[0]?.other ?? tag;
export const hasFired = (node) => node.firings[0] <= frame.value;
