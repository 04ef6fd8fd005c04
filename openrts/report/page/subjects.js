// What can be selected besides the nodes of the logic graph: waypoints, objects, and findings that belong to no node.

import { actors } from "./actors.js";
import { chainOf, mission, newSubject, ofKind } from "./state.js";

export const WAYPOINT_COLOR = "#86bdf7";
export const OBJECT_COLOR = "#e3e7ec";

const linkTo = (heading, node, aside = false) => ({ heading, text: `${node.name} (${node.id})`, node, aside });
const edgesTo = (nodes, words) => [...new Set(nodes)].map((other) => ({ other, words }));

/** The facts of all the nodes, grouped by the keys that `keysOf` gives for each. */
function factsBy(keysOf) {
  const groups = new Map();
  for (const user of mission.nodes) {
    for (const fact of user.facts) {
      for (const key of keysOf(fact)) {
        if (!groups.has(key)) groups.set(key, []);
        groups.get(key).push({ user, fact });
      }
    }
  }
  return groups;
}

const waypointUses = factsBy(({ waypoint }) => (waypoint === undefined ? [] : [waypoint]));
const typeUses = factsBy(({ types }) => types ?? []);

/** A team or a script does nothing by itself, so the reader is also told what sets it going. */
function startersOf(node) {
  if (node.kind === "script") return ofKind("team", node.causes).map((team) => linkTo("run by team", team, true));
  if (node.kind !== "team") return [];
  return node.causes
    .filter(({ other }) => other.raises.includes(node))
    .map(({ other }) => linkTo("raised by", other, true));
}

const useFacts = (uses) =>
  uses.flatMap(({ user, fact }) => [
    linkTo(user.kind, user),
    { heading: `${fact.heading}:`, text: fact.text, aside: true },
    ...startersOf(user),
  ]);

/** The game fires a chain from its far end, but editors list it from the tag. */
export const chainFacts = (tag) =>
  chainOf(tag).flatMap((trigger) => [
    linkTo("trigger", trigger),
    ...trigger.facts.filter(isEvent).map(({ heading, text }) => ({ heading, text, aside: true })),
  ]);
export const isEvent = ({ heading, aside }) => !aside && (heading === "when" || heading === "and");

function waypointSubject({ number, cell }) {
  const uses = waypointUses.get(number) ?? [];
  return newSubject({
    kind: "waypoint",
    id: String(number),
    name: `Waypoint ${number}`,
    caption: `cell ${cell}`,
    color: WAYPOINT_COLOR,
    cell,
    facts: uses.length ? useFacts(uses) : [{ heading: "used by", text: "no trigger, team or script" }],
    causes: edgesTo(
      uses.map(({ user }) => user),
      "uses",
    ),
  });
}

export const waypoints = new Map(mission.waypoints.map((each) => [each.number, waypointSubject(each)]));

function teamFacts(heading, team) {
  const scripts = ofKind("script", team.effects).map((script) => linkTo("runs script", script, true));
  return [linkTo(heading, team), ...startersOf(team), ...scripts];
}

/** Everything in the logic that touches an object: through its tags, its teams, its type and the place where it stands. */
function objectRelations(actor) {
  const [tags, teams] = [actor.everHeld("tag"), actor.everHeld("team")];
  const { type, firstState } = actor;
  const uses = typeUses.get(type.id) ?? [];
  const mayRecruit = (user) => user.house?.toLowerCase() === firstState?.house.name.toLowerCase();
  const recruiters = uses.map(({ user }) => user).filter((user) => mayRecruit(user) && !teams.includes(user));
  const namings = uses.filter(({ user }) => user.kind !== "team");
  const beneath = [...waypoints.values()].filter(({ cell }) => actor.isPlaced && actor.startsOn(cell));
  const facts = [
    ...tags.flatMap((tag) => [linkTo("tag", tag), ...chainFacts(tag)]),
    ...teams.flatMap((team) => teamFacts("in team", team)),
    ...beneath.flatMap((node) => [{ heading: "starts on", text: node.name, node }, ...node.facts]),
    ...useFacts(namings),
    ...recruiters.map((team) => linkTo("fits team", team)),
  ];
  return {
    facts: facts.length ? facts : [{ heading: "used by", text: "no tag, trigger, team or script" }],
    causes: [...edgesTo(teams, "has member"), ...edgesTo(beneath, "lies under")],
    effects: edgesTo(tags, "tagged with"),
  };
}

const objectSubjects = new Map();

/** A long replay has thousands of objects, so each is made only when it is first asked for. */
export function objectSubject(actor) {
  if (!objectSubjects.has(actor)) {
    const { name, type } = actor;
    const traits = [type.id, type.invisible && "invisible in the game"].filter(Boolean);
    const fields = { kind: "object", id: name, name: type.name, caption: name, color: OBJECT_COLOR, actor, traits };
    objectSubjects.set(actor, newSubject({ ...fields, ...objectRelations(actor) }));
  }
  return objectSubjects.get(actor);
}

const countsByRule = new Map();
const looseFindings = mission.findings
  .filter(({ node }) => !node)
  .map((finding) => {
    const { rule, severity, cell, row } = finding;
    countsByRule.set(rule, (countsByRule.get(rule) ?? 0) + 1);
    finding.node = newSubject({
      kind: "finding",
      id: `${rule}-${countsByRule.get(rule)}`,
      name: rule,
      caption: "finding",
      color: `var(--${severity})`,
      cell,
      facts: row ? [{ heading: "row", text: row, cell }] : [],
      findings: [finding],
    });
    return finding.node;
  });

/** For a tag, the reader is after its trigger, unless it holds several. */
export const subjectOfTag = (tag) => (chainOf(tag).length === 1 ? tag.next : tag);

/** The first subject that passes a test of its `kind`, `id` and `name`. */
export function findSubject(isWanted) {
  const known = [...mission.nodes, ...waypoints.values(), ...looseFindings].find(isWanted);
  const actor = !known && actors.find(({ name }) => isWanted({ kind: "object", id: name, name }));
  return known ?? (actor ? objectSubject(actor) : null);
}
