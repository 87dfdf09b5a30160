// The Play view: a board, the moves that are made on it, and the computer's replies.

import { advising, showAdvice } from "./advice.js";
import { chalkboard, matches, objectionTo, queenBoard, steer } from "./boards.js";
import { all, byId, html, onPress, onSingleClick, paintOnce, press, setText } from "./dom.js";
import { excuse, Job, pause, showProblem } from "./jobs.js";
import { COMPUTER, FRIEND, mover, recorded, sofar, undone, winnerOf, YOU } from "./record.js";
import { newGame } from "./setup.js";
import { about, draft, language, personal, remember, render, state, update } from "./state.js";
import { read, say } from "./words.js";

/** @typedef {import("./api.js").Contest} Contest */
/** @typedef {{move: string} | {wantsHint: true} | {objection: import("./words.js").Word} | undefined} Action */

/** Long enough to see one's own move before the reply. */
const PAUSE = 450;
const SMALLEST_SIDE = 7;
const MOST_LISTED = 60;

/** The position, and the size of a board for it. @type {Job<{contest: Contest, side: number}>} */
const loading = new Job();
/** @type {Job<string[][]>} */
const revealing = new Job();
/** @type {Job<void>} */
const moving = new Job();
/** @type {Job<void>} */
const replying = new Job();
/** @type {Job<import("./api.js").Move | null>} */
const hinting = new Job();

/** @type {import("./boards.js").Board | undefined} */
let board;
/** What the player last did in this position. @type {Action} */
let action;

/** The position of the state, once it is on the board. */
function current() {
  return loading.isDone ? loading.value?.contest : undefined;
}

function isPersonsTurn() {
  const contest = current();
  return contest?.winner === null && mover(contest.history.length) !== COMPUTER;
}

/** Who has won the game on the board, if it is over. */
export function winner() {
  const seat = current()?.winner;
  return typeof seat === "number" ? winnerOf(seat) : undefined;
}

/** @param {Action} next */
function act(next) {
  if (!isPersonsTurn()) return;
  action = next;
  moving.clear();
  hinting.clear();
  render();
}

/** A number alone is how many to take. The engine would read it as the heap that is left. */
function playTyped() {
  const text = byId("move").value.normalize("NFKC").trim();
  if (text) act({ move: /^\d[\d_^e]*\.?$/.test(text) ? `take ${text}` : text });
}

/** @param {import("./draft.js").Proposal} proposal */
function propose(proposal) {
  if (!isPersonsTurn()) return board?.suggest();
  draft("move", "words" in proposal ? proposal.words : "");
  act("words" in proposal ? undefined : proposal);
}

function undo() {
  const changes = undone();
  if (!changes) return;
  draft("move", "");
  update(changes);
}

/** @param {import("./api.js").Move} hint */
function showHint(hint) {
  draft("move", read(hint.text));
  board?.suggest(hint.heaps);
  // Enter plays what has the focus, so that must be the hint.
  if (byId("board").contains(document.activeElement)) all("[data-picked], .suggested", byId("board"))[0]?.focus();
}

/** Starts whatever the position and the player's last action call for. */
function work() {
  const position = sofar();
  paintOnce("action", [JSON.stringify(position), state.level], () => (action = undefined));
  loading.run(position, async (ask) => {
    const contest = await ask("play", position);
    // A board keeps its size as the heaps shrink.
    const opening = position.moves.length > 0 ? await ask("play", { ...position, moves: [] }) : contest;
    const heaps = objectionTo("chalk", opening) ? contest.heaps : [...opening.heaps, ...contest.heaps];
    return { contest, side: heaps.reduce((side, heap) => Math.max(side, Number(heap.size)), SMALLEST_SIDE) };
  });

  if (action && "move" in action) {
    const question = { ...position, moves: [...position.moves, action.move] };
    moving.run(question, async (ask) => {
      const contest = await ask("play", question);
      draft("move", "");
      remember(recorded(contest));
    });
  } else moving.clear();

  if (action && "wantsHint" in action) {
    hinting.run(position, async (ask) => {
      const { hint } = advising.isDone && advising.value ? advising.value : await ask("hint", position);
      if (hint) showHint(hint);
      return hint;
    });
  } else hinting.clear();

  if (current()?.winner === null && !isPersonsTurn()) {
    replying.run([position, state.level], async (ask, signal) => {
      const seed = state.seed || (state.level === "perfect" ? "" : String(Math.floor(Math.random() * 1e6)));
      const [contest] = await Promise.all([ask("play", { ...position, reply: state.level, seed: seed || 0 }), pause(PAUSE, signal)]);
      remember({ ...recorded(contest), seed });
    });
  } else replying.clear();
}

/** @param {Contest} contest @param {number} side */
function showBoard(contest, side) {
  const chosen = ["chalk", "queen"].includes(state.board) && !objectionTo(state.board, contest);
  const kind = /** @type {"matches" | "chalk" | "queen"} */ (chosen ? state.board : "matches");
  const region = { ...about(), heaps: 2, max: side, sorted: false };
  if (kind === "queen" && state.reveal) revealing.run(region, async (ask) => (await ask("table", region)).positions);
  else revealing.clear();
  const losing = revealing.isDone ? revealing.value : undefined;
  paintOnce("board", [contest, kind, losing, language()], () => {
    if (kind === "queen") board = queenBoard(contest, side, losing ?? [], (move) => act({ move }));
    else board = kind === "chalk" ? chalkboard(contest, side, propose) : matches(contest, propose);
    const element = byId("board");
    const hadFocus = element.contains(document.activeElement);
    element.className = kind;
    element.replaceChildren(...board.elements);
    const [stop] = [...all(".here", element), ...all("button", element)];
    stop?.setAttribute("tabindex", "0");
    if (hadFocus) (stop ?? element).focus({ preventScroll: true });
    press("boards", kind);
    const objections = all("button", byId("boards")).map((button) => {
      const objection = objectionTo(button.value, contest);
      button.disabled = Boolean(objection);
      return objection;
    });
    byId("no-board").textContent = objections.find(Boolean) ?? "";
    byId("reveal-label").hidden = kind !== "queen";
    byId("how").textContent = [say(`${kind}Help`), all(".cut", element).length > 0 ? say("cutHelp") : ""].join(" ");
  });
}

/** @param {Contest} contest */
function showRecord({ games, misere, history, options, complete }) {
  const rules = [...games.map((game) => read(game.rules)), say(misere ? "misereGoal" : "normalGoal")];
  byId("game-rules").textContent = rules.join("\n");
  const name = (/** @type {number} */ index) =>
    mover(index) === FRIEND ? say("player", (index % 2) + 1) : say(mover(index) === YOU ? "you" : "computer");
  const items = history.map((step, index) => html("li", {}, html("b", {}, say("said", name(index))), read(step.text)));
  byId("history").replaceChildren(...items);
  byId("history").scrollTop = byId("history").scrollHeight;
  const listed = options.slice(0, MOST_LISTED).map((option) => {
    const button = html("button", { type: "button" }, read(option.text));
    onSingleClick(button, () => act({ move: option.move }));
    return button;
  });
  const hadFocus = byId("option-list").contains(document.activeElement);
  byId("option-list").replaceChildren(...listed, complete && listed.length === options.length ? "" : "…");
  if (hadFocus) all("summary", byId("options"))[0].focus({ preventScroll: true });
  byId("move").placeholder = options[0] ? read(options[0].text) : "";
}

/** @param {Contest} contest */
function status({ winner: seat, turn, history }) {
  if (seat !== null) {
    const who = winnerOf(seat);
    return who === FRIEND ? say("playerWins", seat + 1) : say(who === YOU ? "youWin" : "iWin");
  }
  const who = mover(history.length);
  if (who === COMPUTER) return say(replying.refusal ? "myTurn" : "thinking");
  return who === FRIEND ? say("playersMove", turn + 1) : say("yourMove");
}

/** @param {Contest} contest */
function showRemark({ history }) {
  const failed = [moving, hinting, replying, revealing].find((job) => job.refusal);
  const objection = action && "objection" in action ? say(action.objection) : undefined;
  const last = mover(history.length - 1) === COMPUTER ? history.at(-1) : undefined;
  const remark = () => {
    if (moving.refusal?.kind === "bad-input") return [say("notAMove", read(moving.refusal.text))];
    if (failed) return excuse(failed);
    if (objection) return [say("notAMove", objection)];
    if (hinting.isDone) return [hinting.value ? say("hintIs", read(hinting.value.text)) : say("noHint")];
    return last ? [say("myMove", read(last.text))] : [];
  };
  paintOnce("remark", [failed?.refusal, objection, hinting.isDone, last, language()], () => {
    byId("remark").replaceChildren(...remark());
    byId("remark").classList.toggle("wrong", Boolean(failed || objection));
  });
}

export const play = {
  show() {
    work();
    showProblem(loading);
    showAdvice(current() ? current()?.winner !== null || (isPersonsTurn() && Boolean(state.why)) : false);
    byId("play").hidden = !loading.value;
    if (!loading.value) return;
    const { contest, side } = loading.value;
    showBoard(contest, side);
    setText(byId("move"), personal.drafts.move ?? "");
    for (const id of ["make-move", "hint"]) byId(id).setAttribute("aria-disabled", String(!isPersonsTurn()));
    byId("undo").setAttribute("aria-disabled", String(!undone()));
    byId("play").setAttribute("aria-busy", String(!loading.isDone));
    // Until the position arrives, the old one stays on the board, and its record is not read against the new state.
    if (!loading.isDone) return;
    paintOnce("record", [contest, language()], () => showRecord(contest));
    byId("status").textContent = status(contest);
    byId("status").classList.toggle("over", contest.winner !== null);
    byId("play-again").hidden = contest.winner === null;
    showRemark(contest);
    // On a phone a new board may lie below the window. A lesson's instructions come first.
    paintOnce("new board", [state.board, contest.history.length === 0 && contest], () => {
      if (!state.step) byId("board").scrollIntoView({ block: "nearest" });
    });
  },
  leave() {
    action = undefined;
    for (const job of [loading, revealing, moving, replying, hinting, advising]) job.leave();
  },
};

/** With nothing picked yet, Enter picks. Otherwise it plays, and the move has what is in focus. @param {HTMLElement} focused */
function enter(focused) {
  const isBegun = Boolean(byId("move").value);
  if (!focused.hasAttribute("data-picked")) focused.click();
  if (isBegun && byId("board").className !== "queen") playTyped();
}

steer(byId("board"));
byId("board").addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const focused = /** @type {HTMLElement} */ (event.target);
  const handle = new Map([["Enter", () => enter(focused)], ["h", () => act({ wantsHint: true })], ["u", undo]]).get(event.key);
  if (handle) event.preventDefault();
  if (!event.repeat) handle?.();
});
// A key that is held down would otherwise move for both players.
byId("play").addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
byId("move").addEventListener("input", () => {
  draft("move", byId("move").value);
  board?.suggest();
});
byId("move-form").addEventListener("submit", (event) => {
  event.preventDefault();
  playTyped();
});
onPress("boards", (kind) => update({ board: kind }));
onSingleClick(byId("hint"), () => act({ wantsHint: true }));
onSingleClick(byId("undo"), undo);
onSingleClick(byId("play-again"), () => {
  byId("board").focus({ preventScroll: true });
  newGame();
});
