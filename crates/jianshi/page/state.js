// Everything that the page shows. It lives in the address, so a link, a reload or Back restores it.

import { host } from "./host.js";

const DEFAULTS = {
  view: "play",
  step: "",
  game: "nim",
  numbers: "3 4 5",
  misere: "",
  level: "perfect",
  first: "you",
  seed: "",
  moves: "",
  by: "",
  board: "matches",
  reveal: "",
  why: "1",
  subject: "losing",
  max: "",
  heaps: "",
  where: "",
  sorted: "",
  columns: "",
  numeral: "",
  axes: "",
  zoom: "",
  claim: "",
  proved: "",
  free: "",
  grundy: "",
  guessed: "",
  to: "cpp",
  print: "winner",
  words: "",
  limit: "",
  cases: "",
  counted: "",
  zero: "",
  conjecture: "",
  exported: "",
  lang: "",
};

/** @typedef {typeof DEFAULTS} State */
/** @typedef {keyof State} Key */
/** @typedef {Partial<State & {move: string}>} Drafts */

const KEYS = /** @type {Key[]} */ (Object.keys(DEFAULTS));

/** What goes back to its default when any of some other keys changes. @type {[Key[], Key[]][]} */
const OUTDATED_BY = [
  [["moves", "by", "seed"], ["game", "numbers", "misere", "first"]],
  [["zoom"], ["game", "misere", "subject", "max", "heaps", "where", "sorted", "axes"]],
  [["axes", "columns"], ["game", "heaps"]],
  [["proved"], ["game", "misere", "heaps", "numeral", "claim"]],
  [["guessed", "exported"], ["game", "misere", "heaps", "where", "free"]],
];

export const state = { ...DEFAULTS };

/**
 * What belongs to this visitor and not to a link. It is kept with the entry in the history.
 * `drafts` are typed but not yet applied, and `own` is the game that an example replaced.
 * @type {{drafts: Drafts, own?: {game: string, numbers: string}}}
 */
export let personal = { drafts: {} };

let draw = () => {};

export function render() {
  draw();
}

export function address() {
  const kept = KEYS.filter((key) => state[key] !== DEFAULTS[key] || key === "game");
  return `#${new URLSearchParams(kept.map((key) => [key, state[key]]))}`;
}

/** Safari throws if the history changes 100 times in 30 seconds, so a long burst of changes is saved late. */
const BURST = 60;
const BURST_LASTS = 30_000;
const LATE = 1000;
let recentSaves = 0;
let lateSave = 0;

function saveNow() {
  clearTimeout(lateSave);
  recentSaves += 1;
  setTimeout(() => (recentSaves -= 1), BURST_LASTS);
  history.replaceState(personal, "", address());
}

function save() {
  if (recentSaves < BURST) return saveNow();
  clearTimeout(lateSave);
  lateSave = setTimeout(saveNow, LATE);
}

/** @param {Partial<State>} changes */
function apply(changes) {
  const isChanged = (/** @type {Key} */ key) => key in changes && changes[key] !== state[key];
  const outdated = OUTDATED_BY.filter(([, causes]) => causes.some(isChanged)).flatMap(([keys]) => keys);
  for (const key of outdated) state[key] = DEFAULTS[key];
  if (outdated.includes("moves")) delete personal.drafts.move;
  for (const key of KEYS.filter((key) => key in changes)) delete personal.drafts[key];
  Object.assign(state, changes);
}

/** Changes the address, and leaves the page as it is. @param {Partial<State>} changes */
export function remember(changes) {
  apply(changes);
  save();
}

/** @param {Partial<State>} changes */
export function update(changes) {
  remember(changes);
  render();
}

/** As `update`, in a new entry of the history, so that Back undoes it. @param {Partial<State>} changes */
export function visit(changes) {
  saveNow();
  const before = address();
  apply(changes);
  if (address() === before) saveNow();
  else history.pushState(personal, "", address());
  render();
}

/** Keeps what has been typed into a box. @param {keyof Drafts} key @param {string} text */
export function draft(key, text) {
  personal.drafts[key] = text;
  save();
}

/** The changes that apply what has been typed. @returns {Partial<State>} */
export function typed() {
  return Object.fromEntries(Object.entries(personal.drafts).filter(([key]) => key in DEFAULTS));
}

function load() {
  // Going back leaves the language as the visitor last chose it. A link brings its sender's.
  const chosen = history.state ? state.lang : "";
  const given = new URLSearchParams(location.hash.slice(1));
  for (const key of KEYS) state[key] = given.get(key) ?? DEFAULTS[key];
  state.lang = (chosen || state.lang || host.language || navigator.language).startsWith("zh") ? "zh" : "en";
  personal = { drafts: {}, ...history.state };
  saveNow();
  render();
}

/** @param {() => void} show Draws the page from the state. */
export function start(show) {
  draw = show;
  addEventListener("popstate", load);
  load();
}

export function language() {
  return state.lang === "zh" ? "zh" : "en";
}

/** The keys that name the game in a question. */
export function about() {
  return { game: state.game, misere: Boolean(state.misere) };
}
