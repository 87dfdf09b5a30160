// Asks the server. Every rule of every game stays on that side.

import { language, state } from "./state.js";
import { say } from "./words.js";

/** @typedef {{move: string, text: string, heaps: string[]}} Move */
/** @typedef {{size: string, game: number, part: number, splits: boolean, memory: string | null}} Heap */
/**
 * @typedef {object} Contest
 * @property {{name: string, rules: string}[]} games
 * @property {boolean} misere
 * @property {Heap[]} heaps
 * @property {Move[]} history
 * @property {Move[]} options
 * @property {boolean} complete
 * @property {number} turn
 * @property {number | null} winner
 */
/** @typedef {{outcome: string, evidence: string, explanation: string, hint: Move | null, review: string | null}} Advice */
/** @typedef {{names: string[], positions: string[][], numerals: string[][] | null, sorted: boolean, complete: boolean}} Table */
/** @typedef {{names: string[], max: string, values: (string | null)[], period: string | null}} Values */
/** @typedef {{start: number, accepting: number[], transitions: [number, number[], number][]}} Automaton */
/** @typedef {{names: string[], states: number, automaton: Automaton}} Reader */
/**
 * @typedef {{status: "refuted", text: string} | {status: "proved", text: string, law: string | null,
 *   numeral: string, states: number, names: string[], automaton: Automaton, certificate: string,
 *   typed?: Reader | {names: string[], states: null, automaton: null}}} Verdict
 */
/**
 * @typedef {{play: Contest, hint: Advice, table: Table, values: Values, prove: Verdict,
 *   rules: {rules: string, names: string[], value_heaps: number}}} Routes
 */

export class Refusal extends Error {
  /** @param {{kind: string, message: string, place?: {key: string, start?: number, end?: number}}} error */
  constructor(error) {
    super(error.message);
    this.kind = error.kind;
    this.place = error.place;
  }
}

/**
 * Asks about the current game. Aborting `signal` stops the server's work too.
 * @template {keyof Routes} R
 * @param {R} route
 * @param {Record<string, unknown>} keys
 * @param {AbortSignal} signal
 * @returns {Promise<Routes[R]>}
 */
export async function ask(route, keys, signal) {
  const body = JSON.stringify({ game: state.game, misere: Boolean(state.misere), lang: language(), ...keys });
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body, signal };
  const answer = await fetch(`api/${route}`, request)
    .then((response) => response.json())
    .catch(() => ({ error: { kind: "offline", message: say("offline") } }));
  signal.throwIfAborted();
  if (answer.error) throw new Refusal(answer.error);
  return answer;
}

/** Runs one piece of work at a time: starting another drops the one before. */
export class Latest {
  #controller = new AbortController();

  stop() {
    this.#controller.abort();
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work @param {(refusal: Refusal) => void} refused */
  async run(work, refused) {
    this.stop();
    const { signal } = (this.#controller = new AbortController());
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      refused(error);
    }
  }
}
