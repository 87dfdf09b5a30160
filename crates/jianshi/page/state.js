// Everything that a lesson consists of. It lives in the address, so a link or a reload restores it.

const DEFAULTS = {
  view: "play",
  game: "nim",
  numbers: "3 4 5",
  misere: "",
  level: "perfect",
  first: "you",
  seed: "",
  moves: "",
  board: "matches",
  reveal: "",
  why: "1",
  subject: "losing",
  max: "",
  heaps: "",
  where: "",
  numeral: "binary",
  claim: "",
  proved: "",
  lang: "",
};

/** @typedef {typeof DEFAULTS} State */
/** @typedef {keyof State} Key */

const KEYS = /** @type {Key[]} */ (Object.keys(DEFAULTS));

export const state = { ...DEFAULTS };

let render = () => {};

function load() {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const key of KEYS) state[key] = given.get(key) ?? DEFAULTS[key];
  render();
}

/** Changes the address, and leaves the page as it is. @param {Partial<State>} changes */
export function remember(changes) {
  Object.assign(state, changes);
  const kept = KEYS.filter((key) => state[key] !== DEFAULTS[key] || key === "game");
  history.replaceState(null, "", `#${new URLSearchParams(kept.map((key) => [key, state[key]]))}`);
}

/** @param {Partial<State>} changes */
export function update(changes) {
  remember(changes);
  render();
}

/** @param {() => void} show Draws the page from the state. */
export function start(show) {
  render = show;
  addEventListener("hashchange", load);
  load();
}

/** The changes that start another game. @param {string} game @returns {Partial<State>} */
export function withGame(game) {
  return game === state.game ? {} : { game, moves: "", proved: "" };
}

export function language() {
  return (state.lang || navigator.language).startsWith("zh") ? "zh" : "en";
}
