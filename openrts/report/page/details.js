// The details pane: the selection in words, or the mission at a glance.

import { element, fill, find, gameTime } from "./dom.js";
import { frame, mission, replay, selection, spot } from "./state.js";
import { lit } from "./terrain.js";

const MOST_TIMES = 24;
const HISTORY_HEADINGS = { trigger: "Fired", team: "Raised", local: "Changed", global: "Changed" };

const titled = (heading, parts) => (parts.length ? [element("h3", {}, heading), parts] : null);
const chips = (parts) => (parts.length ? [element("div", { class: "chips" }, parts)] : []);

function linked(text, { node, cell }) {
  if (node) return element("button", { class: "link", tint: node.color, onclick: () => selection.set(node) }, text);
  if (cell) return element("button", { class: "link", onclick: () => spot.set([...cell]) }, text);
  return text;
}

function factList(facts) {
  let previous;
  const rows = facts.map((fact) => {
    if (fact.aside) return element("dd", { class: "aside" }, linked(`${fact.heading} ${fact.text}`, fact));
    const repeats = fact.heading === previous && fact.heading !== "and";
    previous = fact.heading;
    return [!repeats && element("dt", {}, fact.heading), element("dd", {}, linked(fact.text, fact))];
  });
  return element("dl", { class: "facts" }, rows);
}

const findingNote = ({ severity, rule, line, message, fix }) =>
  element(
    "p",
    { class: `finding ${severity}` },
    element("b", {}, [severity, rule, line && `line ${line}`].filter(Boolean).join(" · ")),
    message,
    fix && element("span", { class: "quiet" }, ` ${fix}`),
  );

function historyOf({ kind, firings, count }) {
  if (!replay || !HISTORY_HEADINGS[kind]) return null;
  const times = firings
    .slice(0, MOST_TIMES)
    .map((at) => element("button", { onclick: () => frame.set(at) }, gameTime(at)));
  if (count > times.length) times.push(element("span", {}, `${count} times in all`));
  const never = [element("p", { class: "quiet" }, "Not in this replay.")];
  return titled(HISTORY_HEADINGS[kind], times.length ? chips(times) : never);
}

const nodeDetails = (node) => [
  element("p", { class: "caption", tint: node.color }, node.caption, node.line && ` · line ${node.line}`),
  element("h2", {}, node.name),
  chips(node.traits.map((trait) => element("span", {}, trait))),
  factList(node.facts),
  historyOf(node),
  titled("Findings", node.findings.map(findingNote)),
];

function overview() {
  const paragraphs = (texts, options = {}) => texts.filter(Boolean).map((text) => element("p", options, text));
  const endings = mission.nodes
    .filter(({ kind }) => kind === "outcome")
    .flatMap(({ name, causes }) =>
      causes.map(({ other, hindrance, words }) => ({
        heading: name,
        node: other,
        text: hindrance ? `${other.name} (${words})` : other.name,
      })),
    );
  const houses = mission.houses.map(({ name, color }) =>
    element("span", { tint: lit(color, 1) }, element("i", { class: "dot" }), name),
  );
  return [
    element("p", { class: "caption" }, mission.file),
    element("h2", {}, mission.name),
    chips(houses),
    endings.length && factList(endings),
    titled("Replay", paragraphs(replay?.summary ?? [])),
    titled("Briefing", paragraphs([mission.briefing])),
    titled("Assumed", paragraphs(mission.notices, { class: "quiet" })),
  ];
}

export function startDetails() {
  const pane = find("#details");
  const show = (node) => {
    fill(pane, node ? nodeDetails(node) : overview());
    pane.scrollTop = 0;
  };
  selection.watch(show);
  show(null);
}
