// The details pane: the selection in words, or the mission at a glance.

import { stateWords } from "./actors.js";
import { element, fill, find, gameTime } from "./dom.js";
import { chainOf, chosenFinding, frame, mission, replay, selection, spot } from "./state.js";
import { chainFacts, waypoints } from "./subjects.js";
import { lit } from "./terrain.js";
import { whyParagraphs } from "./why.js";

const MOST_TIMES = 24;
const HISTORY_HEADINGS = { trigger: "Fired", team: "Raised", local: "Changed", global: "Changed" };

const titled = (heading, parts) => (parts.length ? [element("h3", {}, heading), parts] : null);
const chips = (parts) => (parts.length ? [element("div", { class: "chips" }, parts)] : []);

function linked(text, { node: named, waypoint, cell }) {
  const node = named ?? waypoints.get(waypoint);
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
    const term = fact.term && element("small", {}, fact.term);
    return [!repeats && element("dt", {}, fact.heading), element("dd", {}, linked(fact.text, fact), term)];
  });
  return element("dl", { class: "facts" }, rows);
}

const findingNote = ({ severity, rule, line, message, fix }) =>
  element(
    "p",
    { class: `finding ${severity}` },
    element("b", {}, [severity, rule, line && `line ${line}`].filter(Boolean).join(" · ")),
    message,
    fix && element("span", { class: "fix" }, `Fix: ${fix}`),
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

function whereabouts(actor) {
  const state = actor.at(frame.value);
  return `At ${gameTime(frame.value)}: ${state ? stateWords(state) : "not on the map"}`;
}

function whyOf({ kind, why }) {
  const tooLong = replay && kind === "trigger" ? ["This map's chains are too long for the page. Ask openrts why."] : [];
  return titled("Why", whyParagraphs(why ?? tooLong));
}

function nodeDetails(node) {
  const isChosen = (finding) => finding === chosenFinding.value;
  const chain = node.kind === "tag" && chainOf(node).length > 1 ? [factList(chainFacts(node))] : [];
  return [
    element("p", { class: "caption", tint: node.color }, node.caption, node.line && ` · line ${node.line}`),
    element("h2", { tabindex: -1 }, node.name),
    chips(node.traits.map((trait) => element("span", {}, trait))),
    node.actor && element("p", { id: "whereabouts" }, whereabouts(node.actor)),
    node.findings.toSorted((one, other) => isChosen(other) - isChosen(one)).map(findingNote),
    factList(node.facts),
    titled("Its whole chain", chain),
    historyOf(node),
    whyOf(node),
  ];
}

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
    element("h2", { tabindex: -1 }, mission.name),
    chips(houses),
    endings.length && factList(endings),
    titled("Map", paragraphs([find("#subtitle").textContent])),
    titled("Replay", paragraphs(replay?.summary ?? [])),
    titled("Briefing", paragraphs([mission.briefing])),
    titled("Assumed", paragraphs(mission.notices, { class: "quiet" })),
  ];
}

/** What the play file marks stays in sight whatever is selected, as it is what the replay is for. */
const momentButton = ({ at, text }) =>
  element("button", { onclick: () => frame.set(at) }, element("time", {}, gameTime(at)), text);

export function startDetails() {
  const pane = find("#details");
  fill(find("#moments"), (replay?.moments ?? []).map(momentButton));
  const show = () => {
    const hadFocus = pane.contains(document.activeElement);
    fill(find("#about"), selection.value ? nodeDetails(selection.value) : overview());
    pane.scrollTop = 0;
    if (hadFocus) find("#about h2").focus({ preventScroll: true }); // the link that had the focus is gone
  };
  selection.watch(show);
  chosenFinding.watch(show);
  frame.watch(() => find("#whereabouts")?.replaceChildren(whereabouts(selection.value.actor)));
  show();
}
