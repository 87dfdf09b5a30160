// A move that is being pointed out on the board. It is put into words, and the engine judges those.

import { range } from "./dom.js";
import { say } from "./words.js";

/** @typedef {import("./api.js").Contest} Contest */
/** @typedef {{words: string} | {objection: import("./words.js").Word}} Proposal */

export const MOST_MATCHES = 100;

/** One heap: the stones that are marked to be taken, and the places before a stone where it is to be cut. */
class Row {
  /** @param {string} size */
  constructor(size) {
    this.taken = range(Number(size) > MOST_MATCHES ? 0 : Number(size)).map(() => false);
    /** @type {Set<number>} */
    this.cuts = new Set();
  }

  get count() {
    return this.taken.filter(Boolean).length;
  }

  /** Marks the last stones, and nothing else. @param {number} count */
  takeLast(count) {
    this.taken = this.taken.map((_, index) => index >= this.taken.length - count);
    this.cuts.clear();
  }

  /** The lengths of the unbroken stretches of stones that are taken, or that stay. @param {boolean} isTaken */
  stretches(isTaken) {
    const lengths = [0];
    this.taken.forEach((taken, stone) => {
      if (taken !== isTaken || this.cuts.has(stone)) lengths.push(0);
      if (taken === isTaken) lengths[lengths.length - 1] += 1;
    });
    return lengths.filter(Boolean);
  }

  /** Marks the move that leaves these pieces. What it takes lies after the first. @param {number[]} pieces */
  leave(pieces) {
    const count = this.taken.length - pieces.reduce((total, piece) => total + piece, 0);
    const first = pieces[0] ?? 0;
    this.taken = this.taken.map((_, stone) => stone >= first && stone < first + count);
    let end = first + count;
    for (const [index, piece] of pieces.slice(1).entries()) {
      if (index > 0 || count === 0) this.cuts.add(end);
      end += piece;
    }
  }
}

export class Draft {
  /** Each shows the marks on one button. @type {(() => void)[]} */
  painters = [];

  /** @param {Contest} contest @param {(proposal: Proposal) => void} propose */
  constructor(contest, propose) {
    this.heaps = contest.heaps;
    this.propose = propose;
    this.rows = contest.heaps.map((heap) => new Row(heap.size));
  }

  #paint() {
    for (const paint of this.painters) paint();
  }

  /** @returns {Proposal} */
  #proposal() {
    const phrases = [];
    for (const [index, row] of this.rows.entries()) {
      const pieces = row.stretches(false);
      // Words would not tell stones that lie apart from as many side by side, unless a piece lies between each two.
      if (row.stretches(true).length > Math.max(1, pieces.length - 1)) return { objection: "notTogether" };
      const take = say("take", index + 1, row.count);
      if (pieces.length > 1 && row.count > 0) phrases.push(say("splitInto", take, pieces.join(" ")));
      else if (pieces.length > 1) phrases.push(say("split", index + 1, pieces.join(" ")));
      else if (row.count > 0) phrases.push(take);
    }
    return { words: phrases.join(say("and")) };
  }

  /** A move changes one part, so the marks on the others go. @param {number} row @param {(row: Row) => void} change */
  #change(row, change) {
    this.heaps.forEach((heap, other) => heap.part === this.heaps[row].part || this.rows[other].takeLast(0));
    change(this.rows[row]);
    this.#paint();
    this.propose(this.#proposal());
  }

  /** Marks a stone, or unmarks it. Unless heaps split, all the later stones go with it. @param {number} row @param {number} stone */
  pick(row, stone) {
    this.#change(row, (marks) => {
      const count = marks.taken.length - stone;
      if (this.heaps[row].splits) marks.taken[stone] = !marks.taken[stone];
      else marks.takeLast(marks.count === count ? 0 : count);
    });
  }

  /** Whether picking it again would take its mark away. @param {number} row @param {number} stone */
  isPicked(row, stone) {
    const { taken, count } = this.rows[row];
    return this.heaps[row].splits ? taken[stone] : count > 0 && count === taken.length - stone;
  }

  /** @param {number} row @param {number} stone */
  cut(row, stone) {
    this.#change(row, ({ cuts }) => cuts.delete(stone) || cuts.add(stone));
  }

  /** Marks the move that leaves these heaps, or nothing. @param {string[]} [left] */
  suggest(left) {
    for (const row of this.rows) row.takeLast(0);
    const added = (left?.length ?? 0) - this.heaps.length;
    if (left && added === 0) {
      this.rows.forEach((row, index) => row.takeLast(Number(this.heaps[index].size) - Number(left[index])));
    } else if (left) {
      const changed = this.heaps.findIndex((heap, index) => heap.size !== left[index]);
      this.rows[changed]?.leave(left.slice(changed, changed + added + 1).map(Number));
    }
    this.#paint();
  }
}
