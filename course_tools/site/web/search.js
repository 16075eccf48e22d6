// The search page. search.py writes the SECTIONS.

import MiniSearch from "minisearch";
import { all, make, typeset } from "./dom.js";

const FORMULA = /\\\(.*?\\\)/;
const PIECE = /\\\(.*?\\\)|(?:(?!\\\().)+?(?:\s+|$|(?=\\\())/g; // a whole formula, or a word
const [BEFORE, LENGTH, MOST] = [10, 40, 40]; // words before a match, words in a snippet, results

// A standard form of a text, so that "Regularised weights" matches "regularized weight".
const stem = (word) => word.toLowerCase().replace(/iz/g, "is").replace(/(?<=\w{2}[^s])s$/, "");
const words = (text) => text.replace(new RegExp(FORMULA, "g"), " ").match(/[\p{L}\p{N}]+/gu) ?? [];
const phrase = (text) => ` ${words(text).map(stem).join(" ")} `;

const index = new MiniSearch({ fields: ["title", "text", "code"], storeFields: ["page", "title", "text"], tokenize: words, processTerm: stem });
index.addAll(SECTIONS);

// Sections that are about the very phrase come first, and among those a lesson's.
function find(query) {
  const options = { combineWith: "AND", prefix: (term) => term.length > 2, boost: { title: 3, code: 0.5 } };
  let found = index.search(query, options);
  if (!found.length) found = index.search(query, { ...options, fuzzy: 0.2 });
  const has = (text) => phrase(text).includes(phrase(query));
  const rank = ({ id, title, text }) => (has(title) ? (/^\d\d_/.test(id) ? 3 : 2) : Number(has(text)));
  return found.map((one) => ({ ...one, rank: rank(one) })).sort((a, b) => b.rank - a.rank || b.score - a.score);
}

// Text as nodes, with formulas to be typeset and matching words marked.
function marked(pieces, terms) {
  return pieces.map((piece) => {
    if (FORMULA.test(piece)) return make("span", { className: "math" }, piece);
    return words(piece).some((word) => terms.includes(stem(word))) ? make("mark", {}, piece) : piece;
  });
}

function snippet({ text, terms }, query) {
  const pieces = text.match(PIECE) ?? [];
  const begins = (at) => phrase(pieces.slice(at, at + words(query).length).join("")).includes(phrase(query));
  let at = pieces.findIndex((_, place) => begins(place));
  if (at < 0) at = pieces.findIndex((piece) => terms.some((term) => phrase(piece).includes(` ${term} `)));
  const from = Math.max(0, at - BEFORE);
  const shown = marked(pieces.slice(from, from + LENGTH), terms);
  return make("p", { className: "context" }, from ? "… " : "", ...shown, from + LENGTH < pieces.length ? "…" : "");
}

function item(one, query) {
  const link = make("a", { href: one.id }, ...marked(one.title.match(PIECE) ?? [], []));
  return make("li", {}, link, make("small", {}, one.page === one.title ? "" : ` ${one.page}`), snippet(one, query));
}

const query = new URLSearchParams(location.search).get("q")?.trim().slice(0, 200) ?? "";
const results = document.getElementById("search-results");
for (const field of all('input[name="q"]')) field.value = query;
if (query) {
  const found = find(query);
  const count = found.length > MOST ? `The best ${MOST} of ${found.length} results` : `${found.length} result${found.length === 1 ? "" : "s"}`;
  const list = make("ul", { className: "search" }, ...found.slice(0, MOST).map((one) => item(one, query)));
  results.append(make("p", { role: "status" }, `${count} for “${query}”.`), list);
  typeset(results);
}
