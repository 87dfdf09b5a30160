// Three drawings of one position.

import { all, html, onSingleClick, range } from "./dom.js";
import { Draft, MOST_MATCHES } from "./draft.js";
import { read, say } from "./words.js";

/** @typedef {import("./api.js").Contest} Contest */
/** @typedef {(proposal: import("./draft.js").Proposal) => void} Propose */
/**
 * @typedef {object} Board
 * @property {HTMLElement[]} elements
 * @property {(heaps?: string[]) => void} suggest Marks the move that leaves these heaps, or nothing.
 */

const MOST_ROWS = 24;
const MOST_CELLS = 40;

/** Why a board cannot show this position, if it cannot. @param {string} board @param {Contest} contest */
export function objectionTo(board, { heaps, games }) {
  if (board === "matches") return undefined;
  if (heaps.some((heap) => heap.splits)) return say("onlyMatchesSplit");
  if (heaps.some((heap) => Number(heap.size) > MOST_CELLS)) return say("onlyMatchesLarge", MOST_CELLS);
  const isPair = heaps.length === 2 && games.length === 1 && !heaps.some((heap) => heap.memory);
  return board === "chalk" || isPair ? undefined : say("queenNeedsTwo");
}

/** Lets the arrow keys move among the buttons of a board, which is one stop for Tab. @param {HTMLElement} board */
export function steer(board) {
  board.addEventListener("focusin", ({ target }) => {
    if (target === board) return;
    for (const button of all("button", board)) button.tabIndex = button === target ? 0 : -1;
  });
  board.addEventListener("keydown", (event) => {
    const steps = new Map([["ArrowLeft", [0, -1]], ["ArrowRight", [0, 1]], ["ArrowUp", [-1, 0]], ["ArrowDown", [1, 0]]]);
    const step = steps.get(event.key);
    const current = /** @type {HTMLInputElement} */ (event.target);
    const rows = all(".cells", board).map((row) => all("button", row)).filter((row) => row.length > 0);
    const row = rows.findIndex((buttons) => buttons.includes(current));
    if (!step || row < 0 || event.altKey) return;
    event.preventDefault();
    const next = rows[row + step[0]] ?? rows[row];
    next[Math.max(0, Math.min(next.length - 1, rows[row].indexOf(current) + step[1]))].focus();
  });
}

/** @param {Contest} contest @param {(index: number, size: number) => HTMLElement[]} cells */
function rows({ heaps, games }, cells) {
  const drawn = heaps.slice(0, MOST_ROWS).flatMap((heap, index) => {
    const opensGame = games.length > 1 && heap.game !== heaps[index - 1]?.game;
    const note = heap.part === heaps[index + 1]?.part ? null : (heap.memory ?? heap.limit);
    const size = Number(heap.size);
    const row = html(
      "div",
      { class: "heap" },
      html("span", { class: "name" }, say("heap", index + 1), html("b", {}, heap.size), html("small", {}, note ? read(note) : "")),
      size > MOST_MATCHES ? html("span", { class: "quiet" }, say("tooMany")) : html("div", { class: "cells" }, ...cells(index, size)),
    );
    return opensGame ? [html("h3", {}, read(games[heap.game].title)), row] : [row];
  });
  return heaps.length > MOST_ROWS ? [...drawn, html("p", {}, say("moreHeaps", heaps.length - MOST_ROWS))] : drawn;
}

/**
 * A button that marks something. `data-picked` says that pressing it again would unmark that.
 * @param {Draft} draft
 * @param {{kind: string, label: string, text?: string}} look
 * @param {{press: () => void, isPicked: () => boolean, isMarked?: () => boolean}} behaviour
 */
function marker(draft, { kind, label, text = "" }, { press, isPicked, isMarked = isPicked }) {
  const button = html("button", { type: "button", class: kind, tabindex: -1, "aria-label": label, "aria-pressed": "false" }, text);
  onSingleClick(button, press);
  draft.painters.push(() => {
    button.setAttribute("aria-pressed", String(isMarked()));
    button.toggleAttribute("data-picked", isPicked());
  });
  return button;
}

/** Whether some move splits a heap and takes nothing. @param {Contest} contest */
function hasBareSplit({ heaps, options }) {
  const total = (/** @type {string[]} */ sizes) => sizes.reduce((sum, size) => sum + BigInt(size), 0n);
  const before = total(heaps.map((heap) => heap.size));
  return options.some((option) => option.heaps.length > heaps.length && total(option.heaps) === before);
}

/** @param {Contest} contest @param {Propose} propose @returns {Board} */
export function matches(contest, propose) {
  const draft = new Draft(contest, propose);
  const hasCuts = hasBareSplit(contest);
  /** A match, and the gap after it if the heap may be cut there. @param {number} row @param {number} size @param {number} stone */
  const match = (row, size, stone) => {
    const { splits } = contest.heaps[row];
    const label = splits ? say("matchLabel", row + 1, stone + 1) : say("takeLabel", row + 1, size - stone);
    const button = marker(draft, { kind: "match", label }, {
      press: () => draft.pick(row, stone),
      isPicked: () => draft.isPicked(row, stone),
      isMarked: () => draft.rows[row].taken[stone],
    });
    if (!splits || !hasCuts || stone + 1 === size) return [button];
    const gap = marker(draft, { kind: "cut", label: say("cutLabel", row + 1, stone + 1) }, {
      press: () => draft.cut(row, stone + 1),
      isPicked: () => draft.rows[row].cuts.has(stone + 1),
    });
    return [button, gap];
  };
  /** @param {number} row @param {number} size */
  const fives = (row, size) =>
    range(Math.ceil(size / 5)).map((five) => {
      const stones = range(Math.min(5, size - 5 * five)).map((index) => 5 * five + index);
      return html("span", { class: "five" }, ...stones.flatMap((stone) => match(row, size, stone)));
    });
  return { elements: rows(contest, fives), suggest: (heaps) => draft.suggest(heaps) };
}

/**
 * A heap is its chip's distance from the last cell.
 * @param {Contest} contest
 * @param {number} side The largest distance that the board shows.
 * @param {Propose} propose
 * @returns {Board}
 */
export function chalkboard(contest, side, propose) {
  const draft = new Draft(contest, propose);
  /** @param {number} row @param {number} size @param {number} distance */
  const cell = (row, size, distance) => {
    if (distance > size) return html("span", { class: "cell", "aria-hidden": "true" });
    const isChip = distance === size;
    const label = isChip ? say("chipLabel", row + 1, size) : say("takeLabel", row + 1, size - distance);
    return marker(draft, { kind: isChip ? "cell chip" : "cell", label, text: String(distance) }, {
      press: () => draft.pick(row, distance),
      isPicked: () => draft.isPicked(row, distance),
    });
  };
  const elements = rows(contest, (row, size) => range(side + 1).map((index) => cell(row, size, side - index)));
  return { elements, suggest: (heaps) => draft.suggest(heaps) };
}

/**
 * The first heap runs across and the second up, from the corner at the lower left.
 * @param {Contest} contest
 * @param {number} side
 * @param {string[][]} losing The positions to reveal.
 * @param {(move: string) => void} move
 * @returns {Board}
 */
export function queenBoard(contest, side, losing, move) {
  const keys = (/** @type {string[][]} */ positions) => new Set(positions.map((position) => position.join(" ")));
  const legal = keys(contest.options.map((option) => option.heaps));
  const lost = keys(losing);
  const here = contest.heaps.map((heap) => heap.size).join(" ");
  /** @param {number} across @param {number} up */
  const square = (across, up) => {
    const key = `${across} ${up}`;
    const kinds = { square: true, dark: (across + up) % 2 === 0, legal: legal.has(key), losing: lost.has(key), here: key === here };
    const label = [key, kinds.here && say("queenLabel"), kinds.losing && say("losingLabel")].filter(Boolean).join(", ");
    const names = Object.entries(kinds).filter(([, holds]) => holds).map(([name]) => name).join(" ");
    const attributes = { type: "button", class: names, value: key, tabindex: kinds.here ? 0 : -1, "aria-label": label };
    const button = html("button", attributes, kinds.here ? "♛\uFE0E" : "");
    onSingleClick(button, () => move(key));
    return button;
  };
  const every = side > 20 ? 5 : 1;
  const tick = (/** @type {number} */ number) => html("span", { "aria-hidden": "true" }, number % every ? "" : String(number));
  const rank = (/** @type {number} */ up) => html("div", { class: "cells" }, tick(up), ...range(side + 1).map((across) => square(across, up)));
  const files = html("div", { class: "cells" }, html("span"), ...range(side + 1).map(tick));
  const grid = html("div", { class: "grid" }, ...range(side + 1).reverse().map(rank), files);
  grid.style.setProperty("--side", String(side + 2));
  return {
    elements: [grid],
    suggest: (heaps) => all("button", grid).forEach((button) => button.classList.toggle("suggested", button.value === heaps?.join(" "))),
  };
}
