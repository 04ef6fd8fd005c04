// The address names the selection, so that Back works and a link can point at one trigger.

import { find } from "./dom.js";
import { selection } from "./state.js";
import { findSubject } from "./subjects.js";

const addressOf = (node) => (node ? `#${encodeURIComponent(node.kind)}:${encodeURIComponent(node.id)}` : "");

function wantedByAddress() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1); // it has a percent sign that starts no escape
  }
}

/** The exact spelling goes first. After that, the letter case doesn't matter, and a bare ID or a name will do. */
function subjectAt(wanted) {
  const lowered = wanted.toLowerCase();
  const spellings = ({ kind, id, name }) => [`${kind}:${id}`, id, `${kind}:${name}`, name];
  return (
    findSubject(({ kind, id }) => `${kind}:${id}` === wanted) ??
    findSubject((subject) => spellings(subject).some((each) => each.toLowerCase() === lowered))
  );
}

function followAddress() {
  const wanted = wantedByAddress();
  const subject = wanted ? subjectAt(wanted) : null;
  if (wanted) history.replaceState(null, "", addressOf(subject) || location.pathname);
  selection.set(subject);
  if (wanted && !subject) find("#notice").textContent = `This map has no ${wanted.replace(":", " ")}.`;
}

export function startAddress() {
  selection.watch((node) => {
    find("#notice").textContent = "";
    if (location.hash !== addressOf(node)) location.hash = addressOf(node);
  });
  addEventListener("hashchange", () => location.hash === addressOf(selection.value) || followAddress());
  followAddress();
}
