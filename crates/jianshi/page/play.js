// The Play view: a board, the computer's replies, and the explanation beside them.

import { ask, Latest } from "./api.js";
import { boardsFor, chalkboard, matches, queenBoard, steer } from "./boards.js";
import { all, byId, html, onPress, onSubmit, press } from "./dom.js";
import { language, remember, state, update } from "./state.js";
import { say } from "./words.js";

/** @typedef {import("./api.js").Contest} Contest */
/** @typedef {import("./api.js").Refusal} Refusal */

/** Long enough to see one's own move before the reply. */
const PAUSE = 450;
const SMALLEST_SIDE = 7;
const MOST_LISTED = 60;

const [drawing, acting] = [new Latest(), new Latest()];
/** @type {import("./boards.js").Board | undefined} */
let board;
let isHumansTurn = false;

const moves = () => state.moves.split(",").filter(Boolean);
const sofar = () => ({ numbers: state.numbers, moves: moves() });
const notation = (/** @type {Contest} */ contest) => contest.history.map((step) => step.move).join(",");

/** @param {number} turn 0 for the player who began. */
function isComputer(turn) {
  return state.level !== "human" && (turn % 2 === 0) === (state.first === "computer");
}

/** @param {string} text @param {boolean} isWrong */
function remark(text, isWrong = false) {
  byId("remark").textContent = text;
  byId("remark").classList.toggle("wrong", isWrong);
}

/** @param {Contest} contest */
function status({ winner, turn }) {
  if (state.level === "human") return winner === null ? say("playersMove", turn + 1) : say("playerWins", winner + 1);
  if (winner === null) return say(isComputer(turn) ? "thinking" : "yourMove");
  return say(isComputer(winner) ? "iWin" : "youWin");
}

/** @param {string} typed */
function move(typed) {
  if (!isHumansTurn || !typed.trim()) return;
  acting.run(
    async (signal) => update({ moves: notation(await ask("play", { ...sofar(), moves: [...moves(), typed] }, signal)) }),
    (refusal) => remark(refusal.kind === "bad-input" ? say("notAMove", refusal.message) : refusal.message, true),
  );
}

/** A board keeps its size as the heaps shrink. @param {Contest} contest @param {AbortSignal} signal */
async function sideOf(contest, signal) {
  const opening = contest.history.length > 0 ? await ask("play", { numbers: state.numbers }, signal) : contest;
  const heaps = boardsFor(opening).includes("chalk") ? [...opening.heaps, ...contest.heaps] : contest.heaps;
  return Math.max(SMALLEST_SIDE, ...heaps.map((heap) => Number(heap.size)));
}

/** @param {Contest} contest @param {AbortSignal} signal */
async function drawBoard(contest, signal) {
  const offered = boardsFor(contest);
  const kind = /** @type {"matches" | "chalk" | "queen"} */ (offered.includes(state.board) ? state.board : "matches");
  const side = kind === "matches" ? 0 : await sideOf(contest, signal);
  const propose = (/** @type {string} */ text) => void (byId("move").value = text);
  if (kind === "queen") {
    const table = state.reveal ? await ask("table", { heaps: 2, max: side, sorted: false }, signal) : undefined;
    board = queenBoard(contest, side, table?.positions ?? [], move);
  } else {
    board = kind === "chalk" ? chalkboard(contest, side, propose) : matches(contest, propose);
  }
  const element = byId("board");
  const hadFocus = element.contains(document.activeElement);
  element.className = kind;
  element.replaceChildren(...board.elements);
  const [stop] = [...all(".here", element), ...all("button", element)];
  stop?.setAttribute("tabindex", "0");
  if (hadFocus) stop?.focus({ preventScroll: true });
  press("boards", kind);
  for (const button of all("button", byId("boards"))) button.disabled = !offered.includes(button.value);
  byId("reveal-label").hidden = kind !== "queen";
  byId("how").textContent = say(`${kind}Help`);
}

/** @param {Contest} contest @param {AbortSignal} signal */
async function draw(contest, signal) {
  await drawBoard(contest, signal);
  const { history, options, winner, turn } = contest;
  isHumansTurn = winner === null && !isComputer(turn);
  const mover = (/** @type {number} */ index) =>
    state.level === "human" ? say("player", (index % 2) + 1) : say(isComputer(index) ? "computer" : "you");
  byId("status").textContent = status(contest);
  byId("status").classList.toggle("over", winner !== null);
  byId("game-rules").textContent = [...contest.games.map((game) => game.rules), say(contest.misere ? "misereGoal" : "normalGoal")].join("\n");
  byId("history").replaceChildren(...history.map((step, index) => html("li", {}, html("b", {}, mover(index)), " ", step.text)));
  byId("history").scrollTop = byId("history").scrollHeight;
  const listed = options.slice(0, MOST_LISTED).map((option) => {
    const button = html("button", { type: "button" }, option.text);
    button.addEventListener("click", () => move(option.move));
    return button;
  });
  byId("option-list").replaceChildren(...listed, contest.complete && listed.length === options.length ? "" : "…");
  byId("move").value = "";
  byId("move").placeholder = options[0]?.text ?? "";
  for (const id of ["make-move", "hint"]) byId(id).setAttribute("aria-disabled", String(!isHumansTurn));
  byId("undo").setAttribute("aria-disabled", String(lastHumanMove() < 0));
  const last = history.at(-1);
  remark(last && isComputer(history.length - 1) ? say("myMove", last.text) : "");
}

/** Text with columns in it is a table, laid out with a Chinese character two digits wide. @param {string} text */
function paragraph(text) {
  if (!/ {2}/.test(text)) return html("p", {}, language() === "zh" ? text.replaceAll("\n", "") : text);
  return html("pre", {}, ...text.split(/([\u2e80-\uff60])/).map((piece, index) => (index % 2 ? html("span", {}, piece) : piece)));
}

/** @param {Contest} contest @param {AbortSignal} signal */
async function explain(contest, signal) {
  if (!state.why && contest.winner === null) return byId("explanation").replaceChildren();
  const advice = await ask("hint", sofar(), signal);
  if (advice.review) return byId("explanation").replaceChildren(html("p", { class: "review" }, advice.review));
  const paragraphs = advice.explanation.split("\n\n").map(paragraph);
  const outcome = html("p", { class: `outcome ${advice.outcome}` }, say(advice.outcome === "N" ? "moverWins" : "moverLoses"));
  const evidence = html("p", { class: "quiet" }, say(/** @type {"theorem"} */ (advice.evidence)));
  byId("explanation").replaceChildren(outcome, ...paragraphs, evidence);
}

/** @param {AbortSignal} signal */
async function proceed(signal) {
  let contest = await ask("play", sofar(), signal);
  await draw(contest, signal);
  if (contest.winner === null && isComputer(contest.turn)) {
    if (!state.seed && state.level !== "perfect") remember({ seed: String(Math.floor(Math.random() * 1e6)) });
    const pause = new Promise((resolve) => setTimeout(resolve, PAUSE));
    [contest] = await Promise.all([ask("play", { ...sofar(), reply: state.level, seed: state.seed || 0 }, signal), pause]);
    signal.throwIfAborted();
    remember({ moves: notation(contest) });
    await draw(contest, signal);
  }
  byId("explanation").classList.add("stale");
  await explain(contest, signal).catch((/** @type {Error} */ error) => {
    signal.throwIfAborted();
    byId("explanation").replaceChildren(html("p", { class: "quiet" }, error.message));
  });
  byId("explanation").classList.remove("stale");
}

function lastHumanMove() {
  return moves().findLastIndex((_, index) => !isComputer(index));
}

function hint() {
  if (!isHumansTurn) return;
  acting.run(
    async (signal) => {
      const { hint } = await ask("hint", sofar(), signal);
      remark(hint ? say("hintIs", hint.text) : say("noHint"));
      if (!hint) return;
      byId("move").value = hint.text;
      board?.suggest(hint.heaps);
    },
    (refusal) => remark(refusal.message, true),
  );
}

function undo() {
  if (lastHumanMove() >= 0) update({ moves: moves().slice(0, lastHumanMove()).join(",") });
}

steer(byId("board"));
byId("board").addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const submit = byId("board").className === "queen" || !byId("move").value ? undefined : () => move(byId("move").value);
  const act = new Map([["Enter", submit], ["h", hint], ["u", undo]]).get(event.key);
  if (act) event.preventDefault();
  act?.();
});
onPress("boards", (kind) => update({ board: kind }));
onSubmit("move-form", () => move(byId("move").value));
byId("hint").addEventListener("click", hint);
byId("undo").addEventListener("click", undo);

export const play = {
  show() {
    drawing.run(proceed, (/** @type {Refusal} */ refusal) => {
      byId("problem").textContent = refusal.message;
      byId("play").hidden = true;
    });
  },
  stop() {
    isHumansTurn = false;
    drawing.stop();
    acting.stop();
  },
};
