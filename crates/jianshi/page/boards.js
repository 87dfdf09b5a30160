// Three drawings of one position. They put a move into words, and leave it to the server to judge.

import { all, html, range } from "./dom.js";
import { say } from "./words.js";

/** @typedef {import("./api.js").Contest} Contest */
/**
 * @typedef {object} Board
 * @property {HTMLElement[]} elements
 * @property {(heaps: string[]) => void} suggest Marks the move that leaves these heaps.
 */

const MOST_ROWS = 24;
const MOST_MATCHES = 100;
const MOST_CELLS = 40;

/** The boards that can show this position. @param {Contest} contest */
export function boardsFor({ heaps, games }) {
  const isSmall = heaps.every((heap) => Number(heap.size) <= MOST_CELLS && !heap.splits);
  const isPair = heaps.length === 2 && games.length === 1 && !heaps.some((heap) => heap.memory);
  return ["matches", ...(isSmall ? ["chalk"] : []), ...(isSmall && isPair ? ["queen"] : [])];
}

/** Lets the arrow keys move among the buttons of a board, which is one stop for Tab. @param {HTMLElement} board */
export function steer(board) {
  board.addEventListener("focusin", ({ target }) => {
    for (const button of all("button", board)) button.tabIndex = button === target ? 0 : -1;
  });
  board.addEventListener("keydown", (event) => {
    const steps = new Map([["ArrowLeft", [0, -1]], ["ArrowRight", [0, 1]], ["ArrowUp", [-1, 0]], ["ArrowDown", [1, 0]]]);
    const [step, current] = [steps.get(event.key), /** @type {HTMLInputElement} */ (event.target)];
    const rows = all(".cells", board).map((row) => all("button", row)).filter((row) => row.length > 0);
    const row = rows.findIndex((buttons) => buttons.includes(current));
    if (!step || row < 0) return;
    event.preventDefault();
    const next = rows[row + step[0]] ?? rows[row];
    next[Math.max(0, Math.min(next.length - 1, rows[row].indexOf(current) + step[1]))].focus();
  });
}

/**
 * @param {Contest} contest
 * @param {(index: number, size: number) => HTMLElement} cells
 */
function rows({ heaps, games }, cells) {
  const drawn = heaps.slice(0, MOST_ROWS).flatMap((heap, index) => {
    const opensGame = games.length > 1 && heap.game !== heaps[index - 1]?.game;
    const memory = heap.part === heaps[index + 1]?.part ? null : heap.memory;
    const row = html(
      "div",
      { class: "heap" },
      html("span", { class: "name" }, say("heap", index + 1), html("b", {}, heap.size), html("small", {}, memory ?? "")),
      Number(heap.size) > MOST_MATCHES ? html("span", { class: "quiet" }, say("tooMany")) : cells(index, Number(heap.size)),
    );
    return opensGame ? [html("h3", {}, games[heap.game].name), row] : [row];
  });
  return heaps.length > MOST_ROWS ? [...drawn, html("p", {}, say("moreHeaps", heaps.length - MOST_ROWS))] : drawn;
}

/**
 * The move that takes the marked stones. Where heaps split, a gap in a row splits it.
 * @param {boolean[][]} marks
 */
function inWords(marks) {
  const takes = marks.flatMap((row, index) => {
    const count = row.filter(Boolean).length;
    const runs = row.map(Number).join("").split("1").filter(Boolean);
    const take = say("take", index + 1, count);
    return count === 0 ? [] : [runs.length > 1 ? say("splitInto", take, runs.map((run) => run.length).join(" ")) : take];
  });
  return takes.join(say("and"));
}

/** The stones that are marked to be taken. */
class Draft {
  /** @type {boolean[][]} */
  marks = [];
  /** @type {(() => void)[]} */
  painters = [];

  /** @param {Contest} contest @param {(move: string) => void} propose */
  constructor(contest, propose) {
    this.contest = contest;
    this.propose = propose;
    this.marks = contest.heaps.map(({ size }) => range(Number(size) > MOST_MATCHES ? 0 : Number(size)).map(() => false));
  }

  /** @param {number} row */
  count(row) {
    return this.marks[row].filter(Boolean).length;
  }

  /** Marks the last `count` stones of a row. @param {number} row @param {number} count */
  #mark(row, count) {
    this.marks[row] = this.marks[row].map((_, index, marks) => index >= marks.length - count);
  }

  /** @param {number} row @param {number} stone */
  pick(row, stone) {
    const { heaps } = this.contest;
    const count = this.marks[row].length - stone;
    heaps.forEach((heap, other) => heap.part === heaps[row].part || this.#mark(other, 0));
    if (heaps[row].splits) this.marks[row][stone] = !this.marks[row][stone];
    else this.#mark(row, this.count(row) === count ? 0 : count);
    this.painters.forEach((paint) => paint());
    this.propose(inWords(this.marks));
  }

  /** @param {string[]} left */
  suggest(left) {
    const { heaps } = this.contest;
    heaps.forEach((heap, row) => this.#mark(row, left.length === heaps.length ? Number(heap.size) - Number(left[row]) : 0));
    this.painters.forEach((paint) => paint());
  }
}

/** @param {Contest} contest @param {(move: string) => void} propose @returns {Board} */
export function matches(contest, propose) {
  const draft = new Draft(contest, propose);
  /** @param {number} row @param {number} size @param {number} stone */
  const match = (row, size, stone) => {
    const label = contest.heaps[row].splits ? say("matchLabel", row + 1, stone + 1) : say("takeLabel", row + 1, size - stone);
    const button = html("button", { type: "button", class: "match", tabindex: -1, "aria-label": label, "aria-pressed": "false" });
    button.addEventListener("click", () => draft.pick(row, stone));
    draft.painters.push(() => button.setAttribute("aria-pressed", String(draft.marks[row][stone])));
    return button;
  };
  const elements = rows(contest, (row, size) => html("div", { class: "cells" }, ...range(size).map((stone) => match(row, size, stone))));
  return { elements, suggest: (heaps) => draft.suggest(heaps) };
}

/**
 * A heap is its chip's distance from the last cell.
 * @param {Contest} contest
 * @param {number} side The largest distance that the board shows.
 * @param {(move: string) => void} propose
 * @returns {Board}
 */
export function chalkboard(contest, side, propose) {
  const draft = new Draft(contest, propose);
  /** @param {number} row @param {number} size @param {number} distance */
  const cell = (row, size, distance) => {
    if (distance > size) return html("span", { class: "cell", "aria-hidden": "true" });
    const label = distance === size ? say("chipLabel", row + 1, size) : say("takeLabel", row + 1, size - distance);
    const kind = distance === size ? "cell chip" : "cell";
    const button = html("button", { type: "button", class: kind, tabindex: -1, "aria-label": label, "aria-pressed": "false" }, String(distance));
    button.addEventListener("click", () => draft.pick(row, distance));
    draft.painters.push(() => button.setAttribute("aria-pressed", String(distance < size && draft.count(row) === size - distance)));
    return button;
  };
  const elements = rows(contest, (row, size) => html("div", { class: "cells" }, ...range(side + 1).map((index) => cell(row, size, side - index))));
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
  const [legal, lost] = [keys(contest.options.map((option) => option.heaps)), keys(losing)];
  const here = contest.heaps.map((heap) => heap.size).join(" ");
  /** @param {number} across @param {number} up */
  const square = (across, up) => {
    const key = `${across} ${up}`;
    const kinds = { square: true, dark: (across + up) % 2 === 0, legal: legal.has(key), losing: lost.has(key), here: key === here };
    const label = [key, kinds.here && say("queenLabel"), kinds.losing && say("losingLabel")].filter(Boolean).join(", ");
    const names = Object.entries(kinds).filter(([, holds]) => holds).map(([name]) => name).join(" ");
    const attributes = { type: "button", class: names, value: key, tabindex: kinds.here ? 0 : -1, "aria-label": label };
    const button = html("button", attributes, kinds.here ? "♛\uFE0E" : "");
    button.addEventListener("click", () => move(key));
    return button;
  };
  const every = side > 20 ? 5 : 1;
  const tick = (/** @type {number} */ number) => html("span", { "aria-hidden": "true" }, number % every ? "" : String(number));
  const ranks = range(side + 1).reverse().map((up) => html("div", { class: "cells" }, tick(up), ...range(side + 1).map((across) => square(across, up))));
  const grid = html("div", { class: "grid" }, ...ranks, html("div", { class: "cells" }, html("span"), ...range(side + 1).map(tick)));
  grid.style.setProperty("--side", String(side + 2));
  return {
    elements: [grid],
    suggest: (heaps) => all("button", grid).forEach((button) => button.classList.toggle("suggested", button.value === heaps.join(" "))),
  };
}
