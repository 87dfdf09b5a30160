// Asks the engine, on the server or in a worker. Every rule of every game stays on that side.

import { host } from "./host.js";
import { both } from "./words.js";

/** @typedef {import("./words.js").Text} Text */
/** @typedef {{text: string} | {failure: import("./words.js").Word}} Reply */
/** @typedef {(done: number, total: number) => void} Report */
/** @typedef {(route: string, body: string, signal: AbortSignal, report: Report) => Promise<Reply>} Engine */

/** @typedef {{name: string, title: Text, game: string, numbers: string}} Preset */
/** @typedef {{move: string, text: Text, heaps: string[]}} Move */
/** @typedef {{size: string, game: number, part: number, splits: boolean, memory: Text | null, limit: Text | null}} Heap */
/**
 * @typedef {object} Contest
 * @property {{title: Text, rules: Text}[]} games
 * @property {boolean} misere
 * @property {Heap[]} heaps
 * @property {Move[]} history
 * @property {Move[]} options
 * @property {boolean} complete
 * @property {number} turn
 * @property {number | null} winner
 */
/**
 * @typedef {object} Advice
 * @property {string} outcome
 * @property {"theorem" | "searched" | "proved"} evidence
 * @property {Text} explanation
 * @property {Move | null} hint
 * @property {Text | null} review
 */
/** @typedef {{names: string[], positions: string[][], numerals: string[][] | null, sorted: boolean, complete: boolean}} Table */
/** @typedef {{names: string[], max: string, values: (string | null)[], period: Text | null, period_length: string | null}} Values */
/**
 * @typedef {object} Quotient
 * @property {Text} summary
 * @property {string[]} generators
 * @property {[string, string][]} relations
 * @property {string[]} losing_classes
 * @property {(string | null)[]} classes
 * @property {string | null} certificate
 */
/** @typedef {{grundy: string, misere: string[]}} Genus */
/** @typedef {[number, number]} Point */
/** @typedef {{from: number, to: number, through: Point[], label: {at: Point, size: Point, lines: string[]}}} Arrow */
/** @typedef {{states: {at: Point, accepts: boolean}[], arrows: Arrow[]}} Drawing */
/**
 * @typedef {object} Proof
 * @property {"proved"} status
 * @property {Text} text
 * @property {Text} system
 * @property {number} states
 * @property {string[]} names
 * @property {{names: string[], states: number | null}} [typed]
 * @property {Drawing | null} drawing
 * @property {string} certificate
 */
/** @typedef {{status: "refuted" | "conjecture", text: Text}} Finding */
/** @typedef {{status: "proved" | "conjecture", text: Text, obligations: string | null}} Guess */
/** @typedef {{rules: string, names: string[], value_heaps: number}} Rules */
/**
 * @typedef {{games: {games: Preset[]}, rules: Rules, play: Contest, hint: Advice, table: Table, values: Values,
 *   quotient: Quotient, genus: {genus: (Genus | null)[]}, test: Finding, prove: Proof | Finding, guess: Guess, export: {text: string}}} Routes
 */
/** @typedef {<R extends keyof Routes>(route: R, keys: Record<string, unknown>) => Promise<Routes[R]>} Ask */

export class Refusal extends Error {
  /** @param {{kind: string, message: Text, place?: {key: string, start?: number, end?: number}}} error */
  constructor(error) {
    super(error.kind);
    this.kind = error.kind;
    this.text = error.message;
    this.place = error.place;
  }
}

/** @type {{send: Engine}} */
const { send } = await (host.hasServer ? import("./server.js") : import("./wasm.js"));

/**
 * A way to ask questions that `signal` stops. Answers come in both languages, so that a change of language asks nothing.
 * @param {AbortSignal} signal
 * @param {Report} report
 * @returns {Ask}
 */
export function asker(signal, report) {
  return async (route, keys) => {
    const reply = await send(route, JSON.stringify({ lang: "both", ...keys }), signal, report);
    signal.throwIfAborted();
    if ("failure" in reply) {
      throw new Refusal({ kind: reply.failure === "outOfMemory" ? "undecided" : "unanswered", message: both(reply.failure) });
    }
    const answer = JSON.parse(reply.text);
    if (answer.error) throw new Refusal(answer.error);
    return answer;
  };
}

/** The answer, or nothing if the question is malformed. @template T @param {Promise<T>} answer */
export async function unlessBad(answer) {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof Refusal && error.kind === "bad-input") return undefined;
    throw error;
  }
}
