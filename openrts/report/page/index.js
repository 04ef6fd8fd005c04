// The index pane: lists of triggers, teams, variables, findings and what happened, and the search through them.

import { element, fill, find, gameTime } from "./dom.js";
import { frame, mission, replay, selection, spot } from "./state.js";

const MOST_ENTRIES = 1500;

function nodeEntry(node) {
  const gist = node.facts.filter(({ heading }) => ["when", "and", "members", "step 1"].includes(heading));
  const words = [
    node.name,
    node.caption,
    ...node.traits,
    ...node.facts.map(({ heading, text }) => `${heading} ${text}`),
  ];
  const detail = gist.map(({ text }) => text).join(" · ") || node.caption;
  return {
    node,
    title: node.name,
    detail,
    tint: node.color,
    at: node.firings[0],
    flag: node.findings[0]?.severity,
    words,
  };
}

const nodeEntries = (...kinds) =>
  kinds.flatMap((kind) => mission.nodes.filter((node) => node.kind === kind)).map(nodeEntry);

function findingEntry({ node, cell, rule, severity, line, message }) {
  const title = line ? `${rule}, line ${line}` : rule;
  return {
    node,
    cell,
    title,
    detail: message,
    tint: `var(--${severity})`,
    wordy: true,
    words: [title, severity, message],
  };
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
    Findings: mission.findings.map(findingEntry),
    ...(replay && { Log: replay.log.map(logEntry) }),
  };
  #tab = "Triggers";
  #rows = [];
  #current = null;

  constructor() {
    for (const entry of Object.values(this.#lists).flat()) entry.words = entry.words.join(" ").toLowerCase();
    this.#search.addEventListener("input", () => this.#draw({ followMatches: true }));
    this.#search.addEventListener("keydown", (event) => {
      if (!["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) return;
      event.preventDefault();
      this.step(event.key === "ArrowUp" ? -1 : 1);
    });
    selection.watch((node) => this.#follow(node));
    frame.watch(() => this.#markPast());
    this.#draw();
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
    const next = this.#rows[this.#rows.findIndex(({ entry }) => entry === this.#current) + direction];
    if (next) this.#choose(next.entry);
  }

  #matches(tab) {
    const terms = this.#search.value.toLowerCase().split(/\s+/);
    const inTitle = ({ title }) => terms.every((term) => title.toLowerCase().includes(term));
    const found = this.#lists[tab].filter(({ words }) => terms.every((term) => words.includes(term)));
    return tab === "Log" ? found : found.sort((one, other) => inTitle(other) - inTitle(one));
  }

  #choose(entry) {
    this.#current = entry;
    if (entry.seeks) frame.set(entry.at);
    selection.set(entry.node);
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
    const entries = matches[this.#tab];
    this.#rows = entries.slice(0, MOST_ENTRIES).map((entry) => ({ entry, button: this.#button(entry) }));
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

  #button(entry) {
    return element(
      "button",
      { class: entry.wordy ? "entry wordy" : "entry", onclick: () => this.#choose(entry) },
      element("i", { class: "dot", tint: entry.tint }),
      element(
        "span",
        {},
        entry.title,
        entry.flag && element("i", { class: `flag ${entry.flag}`, title: entry.flag }, "▲"),
      ),
      element("time", {}, entry.at !== undefined && gameTime(entry.at)),
      element("small", {}, entry.detail),
    );
  }

  /** Only one row is a stop for Tab, or a long list would stand between the reader and the map. */
  #markCurrent() {
    const current = this.#rows.find(({ entry }) => entry === this.#current);
    for (const row of this.#rows) {
      row.button.setAttribute("aria-current", row === current);
      row.button.tabIndex = row === (current ?? this.#rows[0]) ? 0 : -1;
    }
    if (matchMedia("(min-width: 861px)").matches) current?.button.scrollIntoView({ block: "nearest" });
  }

  #markPast() {
    for (const { entry, button } of this.#rows) button.classList.toggle("past", entry.at <= frame.value);
  }
}
