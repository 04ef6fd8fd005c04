// The index pane: lists of triggers, teams, variables, what is on the map, findings and what happened.

import { actors, stateWords } from "./actors.js";
import { element, fill, find, gameTime, isNarrow } from "./dom.js";
import { matchesAll, searchPatterns } from "./search.js";
import { chosenFinding, frame, mission, replay, selection, spot } from "./state.js";
import { isEvent, objectSubject, waypoints } from "./subjects.js";

const MOST_ENTRIES = 1500;

// An entry's `words` are the texts that a search looks through.
function nodeEntry(node) {
  const gist = node.facts.filter((fact) => isEvent(fact) || ["members", "step 1"].includes(fact.heading));
  // The number in a heading such as "do 3" is only a position, and nobody searches for that.
  const factWords = ({ heading, text, term }) => (term ? `${term}: ${text}` : `${heading} ${text}`);
  return {
    node,
    title: node.name,
    detail: gist.map(({ text }) => text).join(" · ") || node.caption,
    tint: node.color,
    at: node.firings[0],
    flag: node.findings[0]?.severity,
    words: [node.name, node.caption, ...node.traits, ...node.facts.map(factWords)],
  };
}

const nodeEntries = (...kinds) =>
  kinds.flatMap((kind) => mission.nodes.filter((node) => node.kind === kind)).map(nodeEntry);

function waypointEntry(node) {
  const users = node.causes.map(({ other }) => other.name).join(", ");
  const detail = `${node.cell} · ${users || "not used"}`;
  return { node, title: node.name, detail, tint: node.color, words: [node.name, String(node.cell)] };
}

function objectEntry(actor) {
  const [title, detail] = [actor.type.name, `${actor.name} · ${stateWords(actor.firstState)}`];
  return { node: objectSubject(actor), title, detail, words: [title, actor.type.id, detail] };
}

function findingEntry(finding) {
  const { node, cell, rule, severity, line, message } = finding;
  const title = line ? `${rule}, line ${line}` : rule;
  const words = [title, severity, message];
  return { node, cell, finding, title, detail: message, tint: `var(--${severity})`, wordy: true, words };
}

function logEntry({ node, cell, frame: at, kind, text }) {
  const title = node?.name ?? kind;
  return {
    node,
    cell,
    at,
    title,
    detail: text,
    tint: node?.color,
    wordy: true,
    seeks: true,
    words: [title, kind, text],
  };
}

export class IndexPane {
  #search = find("#search");
  #lists = {
    Triggers: nodeEntries("trigger", "AI trigger"),
    Teams: nodeEntries("team", "script"),
    Variables: nodeEntries("local", "global", "timer"),
    Map: [...[...waypoints.values()].map(waypointEntry), ...actors.filter(({ isPlaced }) => isPlaced).map(objectEntry)],
    Findings: mission.findings.map(findingEntry),
    ...(replay && { Log: replay.log.map(logEntry) }),
  };
  #tab = "Triggers";
  #rows = [];
  #current = null;

  constructor() {
    for (const entry of Object.values(this.#lists).flat()) entry.text = entry.words.join("\n");
    this.#search.addEventListener("input", () => {
      this.#unfold(true);
      this.#draw({ followMatches: true });
    });
    this.#search.addEventListener("keydown", (event) => {
      if (!["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) return;
      event.preventDefault();
      if (event.key !== "Enter") this.step(event.key === "ArrowUp" ? -1 : 1);
      else if (!this.#currentRow) this.step(1);
      this.#unfold(event.key !== "Enter");
    });
    selection.watch((node) => this.#follow(node));
    frame.watch(() => this.#markPast());
    this.#draw();
  }

  get place() {
    return { tab: this.#tab, search: this.#search.value, scroll: find("#list").scrollTop };
  }

  set place({ tab, search, scroll }) {
    this.#search.value = search;
    this.#open(tab in this.#lists ? tab : this.#tab);
    this.#follow(selection.value);
    find("#list").scrollTop = scroll;
  }

  /** Whether there was a search to clear. */
  clearSearch() {
    const had = Boolean(this.#search.value);
    this.#search.value = "";
    this.#search.blur();
    if (had) this.#draw();
    return had;
  }

  step(direction) {
    const next = this.#rows[this.#rows.indexOf(this.#currentRow) + direction];
    if (next) this.#choose(next.entry);
  }

  get #currentRow() {
    return this.#rows.find(({ entry }) => entry === this.#current);
  }

  #matches(tab) {
    const patterns = searchPatterns(this.#search.value);
    const inTitle = ({ title }) => matchesAll(patterns, title);
    const found = this.#lists[tab].filter(({ text }) => matchesAll(patterns, text));
    return tab === "Log" ? found : found.sort((one, other) => inTitle(other) - inTitle(one));
  }

  #choose(entry) {
    this.#current = entry;
    if (entry.seeks) frame.set(entry.at);
    selection.set(entry.node);
    chosenFinding.set(entry.finding ?? null);
    if (entry.cell) spot.set([...entry.cell]);
    this.#markCurrent();
  }

  /** Findings and the log stay open while the reader works through them. */
  #follow(node) {
    if (this.#current?.node === node) return;
    const holds = (tab) => this.#matches(tab).find((entry) => node && entry.node === node);
    const tab = ["Findings", "Log"].includes(this.#tab)
      ? this.#tab
      : (Object.keys(this.#lists).find(holds) ?? this.#tab);
    this.#current = holds(tab) ?? null;
    if (tab === this.#tab) this.#markCurrent();
    else this.#open(tab);
  }

  /** On a narrow screen the list shows only while the reader chooses from it, and so the map stays in sight. */
  #unfold(isOpen) {
    find("nav").classList.toggle("open", isOpen);
  }

  #open(tab) {
    this.#tab = tab;
    this.#draw();
  }

  #draw({ followMatches = false } = {}) {
    const matches = Object.fromEntries(Object.keys(this.#lists).map((tab) => [tab, this.#matches(tab)]));
    if (followMatches && !matches[this.#tab].length)
      this.#tab = Object.keys(matches).find((tab) => matches[tab].length) ?? this.#tab;
    const tabButton = ([tab, { length }]) => {
      const onclick = () => {
        this.#unfold(tab !== this.#tab || !find("nav.open"));
        this.#open(tab);
        find('#tabs [aria-selected="true"]').focus();
      };
      return element(
        "button",
        { role: "tab", "aria-selected": tab === this.#tab, onclick },
        element("b", {}, String(length)),
        tab,
      );
    };
    fill(find("#tabs"), Object.entries(matches).map(tabButton));
    const [entries, patterns] = [matches[this.#tab], searchPatterns(this.#search.value)];
    this.#rows = entries.slice(0, MOST_ENTRIES).map((entry) => ({ entry, button: this.#button(entry, patterns) }));
    const surplus = entries.length - this.#rows.length;
    const remark = surplus ? `${surplus} more. Search to narrow them down.` : !entries.length && "Nothing here.";
    fill(
      find("#list"),
      this.#rows.map(({ button }) => button),
      remark && element("p", { class: "quiet" }, remark),
    );
    find("#list").scrollTop = 0;
    this.#markCurrent();
    this.#markPast();
  }

  /** Where neither the title nor the usual detail shows why an entry was found, the words that do are shown. */
  #button(entry, patterns) {
    const isExplained = matchesAll(patterns, `${entry.title}\n${entry.detail}`);
    const detail = (!isExplained && entry.words.find((words) => matchesAll(patterns, words))) || entry.detail;
    const onclick = () => {
      this.#choose(entry);
      this.#unfold(false);
    };
    return element(
      "button",
      { class: entry.wordy ? "entry wordy" : "entry", onclick },
      element("i", { class: "dot", tint: entry.tint }),
      element(
        "span",
        {},
        entry.title,
        entry.flag && element("i", { class: `flag ${entry.flag}`, title: entry.flag }, "▲"),
      ),
      element("time", {}, entry.at !== undefined && gameTime(entry.at)),
      element("small", {}, detail),
    );
  }

  /** Only one row is a stop for Tab, or a long list would stand between the reader and the map. */
  #markCurrent() {
    const current = this.#currentRow;
    for (const row of this.#rows) {
      row.button.setAttribute("aria-current", row === current);
      row.button.tabIndex = row === (current ?? this.#rows[0]) ? 0 : -1;
    }
    if (find("#list").contains(document.activeElement)) current?.button.focus({ preventScroll: true });
    // On a narrow screen, this would scroll the whole page away from what the reader has just touched.
    if (!isNarrow()) current?.button.scrollIntoView({ block: "nearest" });
  }

  #markPast() {
    for (const { entry, button } of this.#rows) button.classList.toggle("past", entry.at <= frame.value);
  }
}
