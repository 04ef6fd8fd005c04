// What a selection stands for on the map.

import { actors } from "./actors.js";
import { pathOver } from "./ground.js";
import { mission, ofKind } from "./state.js";

const ARRIVAL_FRAMES = 60; // a drop pod takes nearly this long to land
const MOST_ARRIVALS = 12;

const cellsOf = (nodes) => nodes.flatMap(({ facts }) => facts.map(({ cell }) => cell)).filter(Boolean);

/** An action that names no waypoint leaves the place to its team. */
function teamStarts({ facts, raises }) {
  return cellsOf(facts.filter(({ node, cell }) => raises.includes(node) && !cell).map(({ node }) => node));
}

/** A reinforcement often enters at the map's edge, far from its waypoint. Only the replay knows where. */
function arrivalsOf(node, teams) {
  const labels = new Map();
  for (const { firstState, firstFrame } of teams.length ? actors : []) {
    const follows = (at) => firstFrame >= at && firstFrame - at <= ARRIVAL_FRAMES;
    const team = firstState?.team;
    if (!teams.includes(team) || labels.has(team) || !node.firings.some(follows)) continue;
    labels.set(team, { text: `${team.name} arrives`, point: firstState.point, subject: team });
  }
  return [...labels.values()].slice(0, MOST_ARRIVALS);
}

function placesOf(node) {
  if (!node || ["objects", "cells"].includes(node.kind)) return [];
  if (node.cell) return [node.cell];
  return [...cellsOf([node, ...(node.kind === "team" ? ofKind("script", node.effects) : [])]), ...teamStarts(node)];
}

export function footprintOf(node) {
  const tags = new Set(node?.tags);
  const teams = node?.kind === "team" ? [node] : (node?.raises ?? []);
  const places = placesOf(node);
  const cells = mission.taggedCells.filter(({ node: tag }) => tags.has(tag)).map(({ cell }) => cell);
  return {
    tags,
    places,
    cells,
    path: pathOver(cells),
    route: ["team", "script"].includes(node?.kind) ? places : [],
    arrivals: arrivalsOf(node, teams),
    holds: ({ actor, tag, team }) => actor === node?.actor || tags.has(tag) || teams.includes(team),
  };
}
