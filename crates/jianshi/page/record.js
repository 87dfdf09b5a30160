// The moves of the game in hand, and who made each. Changing the opponent changes only the moves to come.

import { about, state } from "./state.js";

/** Who made a move, as the address has it. */
export const YOU = "y";
export const COMPUTER = "c";
export const FRIEND = "f";

export function moves() {
  return state.moves.split(",").filter(Boolean);
}

/** The keys that name the position in a question. */
export function sofar() {
  return { ...about(), numbers: state.numbers, moves: moves() };
}

/** Who made a move, or is to make it. @param {number} index From 0. */
export function mover(index) {
  if (index < Math.min(state.by.length, moves().length)) return state.by[index];
  if (state.level === "human") return FRIEND;
  return (index % 2 === 0) === (state.first === "computer") ? COMPUTER : YOU;
}

/** Who made each of so many moves. */
export function movers(count = moves().length) {
  return Array.from({ length: count }, (_, index) => mover(index)).join("");
}

/** Who won a game that is over. @param {number} seat 0 for the player who began. */
export function winnerOf(seat) {
  const last = moves().findLastIndex((_, index) => index % 2 === seat);
  if (last >= 0 || moves().length === 0) return mover(Math.max(last, seat));
  // The winner never had to move, so the loser's one move tells.
  return mover(0) === FRIEND ? FRIEND : mover(0) === YOU ? COMPUTER : YOU;
}

/** The changes that record a contest's moves. @param {import("./api.js").Contest} contest */
export function recorded({ history }) {
  return { moves: history.map((step) => step.move).join(","), by: movers(history.length) };
}

/** The changes that take back the last move that a person is free to make again, if there is one. */
export function undone() {
  const isComputersNow = (/** @type {number} */ index) =>
    state.level !== "human" && (index % 2 === 0) === (state.first === "computer");
  const last = moves().findLastIndex((_, index) => !isComputersNow(index));
  return last < 0 ? undefined : { moves: moves().slice(0, last).join(","), by: movers(last) };
}
