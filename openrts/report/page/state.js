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

/** Whatever can be selected has these fields, whether or not it is a node of the logic graph. */
export const newSubject = (fields) => ({
  traits: [],
  facts: [],
  tags: [],
  raises: [],
  causes: [],
  effects: [],
  findings: [],
  firings: [],
  ...fields,
});

/** Positions in the list of nodes become the nodes themselves. */
function connect({ nodes, edges, findings, taggedCells, lines }) {
  const nodesAt = (positions) => positions.map((position) => nodes[position]);
  for (const node of nodes) {
    Object.assign(node, { tags: nodesAt(node.tags), raises: nodesAt(node.raises), next: nodes[node.next] });
  }
  for (const [cause, effect, words, hindrance] of edges) {
    nodes[effect].causes.push({ other: nodes[cause], words, hindrance });
    nodes[cause].effects.push({ other: nodes[effect], words, hindrance });
  }
  const referrers = [nodes.flatMap((node) => node.facts), findings, taggedCells, lines, replay?.log ?? []];
  for (const referrer of referrers.flat()) referrer.node = nodes[referrer.node] ?? null;
  for (const finding of findings) finding.node?.findings.push(finding);
  for (const { node, ...story } of replay?.stories ?? []) Object.assign(nodes[node], story);
}

export const mission = JSON.parse(find("#data").textContent);
export const cellLayers = new Uint8Array(await (await unpack(mission.terrain.layers)).arrayBuffer());
export const { actors: actorRecords, replay } = await (await unpack(mission.motion)).json();
mission.nodes = mission.nodes.map(newSubject);
connect(mission);

/** The firings of triggers, raisings of teams and changes of variables, in the order in which they happened. */
export const timetable = runningTotals(replay?.timetable.gaps ?? []).map((at, index) => ({
  at,
  node: mission.nodes[replay.timetable.nodes[index]],
}));
for (const { node, at } of timetable) node.firings.push(at);

export const selection = new Signal(null);
export const frame = new Signal(0);
/** This is a cell that the reader has asked to see. */
export const spot = new Signal(null);
/** This finding goes first among those of the selection. */
export const chosenFinding = new Signal(null);

export const hasFired = (node) => node.firings[0] <= frame.value;
export const ofKind = (kind, edges) => edges.map(({ other }) => other).filter((node) => node.kind === kind);

/** The triggers that a tag holds, from the one that it names to the end of their links. */
export function chainOf(tag) {
  const chain = new Set();
  for (let trigger = tag.next; trigger && !chain.has(trigger); trigger = trigger.next) chain.add(trigger);
  return [...chain];
}
