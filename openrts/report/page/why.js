// The answer of `openrts why`, laid out for a narrow pane, with a link for each thing that it names by ID.

import { element } from "./dom.js";
import { mission, selection } from "./state.js";

const WHY_LINE = /^( *)(=> )?(?:\[(yes|no)\] +)?(.*)$/;
const NAMED_THING = /\b((trigger|team|script|tag) "[^"]*") \(([^()]+)\)/gi;
const DEEPEST_INDENT = 8;

const nodesByAddress = new Map(mission.nodes.map((node) => [`${node.kind}:${node.id}`, node]));

function withLinks(text) {
  const parts = [];
  let done = 0;
  for (const { 0: whole, 1: words, 2: kind, 3: id, index } of text.matchAll(NAMED_THING)) {
    const node = nodesByAddress.get(`${kind.toLowerCase()}:${id}`);
    if (!node) continue;
    const link = element("button", { class: "link", tint: node.color, onclick: () => selection.set(node) }, words);
    parts.push(text.slice(done, index), node === selection.value ? words : link);
    done = index + whole.length;
  }
  return [...parts, text.slice(done)];
}

export function whyParagraphs(lines) {
  return lines.filter(Boolean).map((line) => {
    const [, indent, isCause, holds, text] = line.match(WHY_LINE);
    const mark = holds && element("b", { class: holds }, `${holds} `);
    const made = element("p", { class: isCause ? "reason cause" : "reason" }, mark, withLinks(text));
    made.style.setProperty("--depth", Math.min(indent.length / 2, DEEPEST_INDENT));
    return made;
  });
}
