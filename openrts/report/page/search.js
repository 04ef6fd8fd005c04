// What a search matches. A word may be part of a longer one, but a number is found only whole.

const NUMBERED = /\b(waypoint|local|global|event|action|step|row|column|line) +(\d+)\b/g;
const LONGEST_NUMBER = 4; // more digits than this are part of an ID

const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const isNumber = (term) => /^(0|[1-9]\d*)$/.test(term) && term.length <= LONGEST_NUMBER;

/** The result has a pattern for each term of a query. A noun with its number, as in "waypoint 3", is one term. */
export function searchPatterns(query) {
  const phrases = [...query.toLowerCase().matchAll(NUMBERED)].map(([, noun, number]) => `\\b${noun} ${number}\\b`);
  const terms = query.toLowerCase().replace(NUMBERED, " ").split(/\s+/).filter(Boolean);
  const others = terms.map((term) => (isNumber(term) ? `\\b${term}\\b` : escaped(term)));
  return [...phrases, ...others].map((source) => new RegExp(source, "i"));
}

export const matchesAll = (patterns, text) => patterns.every((pattern) => pattern.test(text));
