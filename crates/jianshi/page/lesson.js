// The guided lesson. Each of its six steps sets up one of the other views, and a guide above that says what to do.
// The engine chooses the positions and judges the guesses, so the lesson serves any game.

import { unlessBad } from "./api.js";
import { all, byId, html, onSubmit, paintOnce, range, setText } from "./dom.js";
import { excuse, Job, showProblem } from "./jobs.js";
import { winner } from "./play.js";
import { isProved } from "./prove.js";
import { COMPUTER, YOU } from "./record.js";
import { about, draft, language, personal, render, state, typed, update, visit } from "./state.js";
import { read, say } from "./words.js";

/** @typedef {import("./api.js").Ask} Ask */
/** @typedef {import("./state.js").State} State */
/** @typedef {import("./words.js").Word} Word */
/** @typedef {{game: string, misere: boolean}} Game */

const STEPS = /** @type {const} */ (["lose", "tabulate", "rewrite", "guess", "proveIt", "win"]);

/**
 * What is said only of the two classic games: the numeral system to reward, what to notice there, guesses to try,
 * and how to use the law.
 * @type {Map<string, {numeral: string, notice: Word, guesses: [Word, string][], strategy: Word}>}
 */
const CLASSICS = new Map(Object.entries({
  nim: {
    numeral: "binary",
    notice: "nimNotice",
    guesses: [
      ["nimSum", "2*max(a, max(b, c)) == a + b + c"],
      ["nimEven", "(a + b + c) % 2 == 0"],
      ["nimColumns", "a xor b xor c == 0"],
    ],
    strategy: "nimStrategy",
  },
  wythoff: {
    numeral: "fibonacci",
    notice: "wythoffNotice",
    guesses: [
      ["wythoffTwice", "max(a, b) == 2*min(a, b)"],
      ["wythoffRatio", "min(a, b) == 8*abs(a - b) / 5"],
      ["wythoffShift", "min(a, b) == floor(abs(a - b) * phi)"],
    ],
    strategy: "wythoffStrategy",
  },
}));

/** The largest heap, by the count of heaps: to lose from, to tabulate, to test a guess on, and to win from. */
const SIZES = { lose: [20, 10, 6], table: [100, 40, 7], test: [2000, 100, 20], win: [34, 14, 9] };
const sizeFor = (/** @type {number[]} */ sizes, /** @type {number} */ heaps) => sizes[heaps - 1] ?? 4;

const FIRST_RULES = "n -> n - k for k in {1, 3, 4}";

/** @type {Job<void>} */
const preparing = new Job();
/** @type {Job<import("./api.js").Proof | import("./api.js").Finding>} */
const hinting = new Job();
/** @type {Job<import("./api.js").Finding>} */
const testing = new Job();

/** The step that is being prepared. @type {{step: number, game: Game} | undefined} */
let destination;
let wantsHint = false;

/** A game that the pupil must lose. @param {Ask} ask @param {Game} game @param {number} heaps */
async function hopeless(ask, game, heaps) {
  const max = sizeFor(SIZES.lose, heaps);
  const { positions } = await ask("table", { ...game, max });
  // Empty or equal heaps would give the law away.
  const variety = (/** @type {string[]} */ numbers) => new Set(["0", ...numbers]).size;
  for (const numbers of positions.sort((one, other) => variety(one) - variety(other)).slice(-8).reverse()) {
    const { winner } = await ask("play", { ...game, numbers });
    if (winner === null) return { numbers: numbers.join(" "), first: "you" };
  }
  // No losing position has a move, so the computer begins from a winning one.
  return { ...(await winnable(ask, game, heaps)), first: "computer" };
}

/** A game that whoever begins can win. @param {Ask} ask @param {Game} game @param {number} heaps */
async function winnable(ask, game, heaps) {
  const max = sizeFor(SIZES.win, heaps);
  const rising = (/** @type {number} */ top) => range(heaps).map((heap) => Math.max(1, top - (heaps - 1 - heap) * Math.floor(max / 3)));
  for (const numbers of range(max).flatMap((less) => [rising(max - less), rising(max - less).reverse()])) {
    const advice = await unlessBad(ask("hint", { ...game, numbers }));
    if (advice?.hint) return { numbers: numbers.join(" "), first: "you" };
  }
  return { numbers: rising(max).join(" "), first: "you" };
}

/** @param {Ask} ask @param {number} step @param {Game} game @returns {Promise<Partial<State>>} */
async function setUp(ask, step, game) {
  const heaps = (await ask("rules", game)).names.length;
  const fresh = { level: "perfect", moves: "", by: "", reveal: "", why: "", board: "matches" };
  const table = { view: "explore", subject: "losing", max: String(sizeFor(SIZES.table, heaps)), where: "", sorted: "" };
  switch (STEPS[step - 1]) {
    case "lose":
      return { view: "play", ...fresh, ...(await hopeless(ask, game, heaps)) };
    case "tabulate":
      return { ...table, numeral: "decimal" };
    case "rewrite":
    case "guess":
      return { ...table, numeral: state.numeral || "decimal" };
    case "proveIt":
      return { view: "prove", numeral: "", proved: "" };
    default:
      return { view: "play", ...fresh, ...(await winnable(ask, game, heaps)) };
  }
}

/** @param {number} step @param {Game} game */
function go(step, game = about()) {
  destination = { step, game };
  preparing.clear();
  render();
}

function prepare() {
  if (!destination) return preparing.clear();
  const { step, game } = destination;
  preparing.run(destination, async (ask) => {
    const changes = await setUp(ask, step, game);
    const isNew = state.view === "lesson";
    destination = undefined;
    wantsHint = false;
    const begun = isNew ? { game: game.game, misere: "", claim: "", numeral: "" } : {};
    visit({ ...begun, heaps: "", ...changes, step: String(step) });
    byId("guide").focus({ preventScroll: true });
    scrollTo(0, 0);
  });
}

/** What the guide says of how the pupil is getting on. @param {(typeof STEPS)[number]} step @returns {(string | Node)[]} */
function feedback(step) {
  const classic = CLASSICS.get(state.game);
  const failed = [preparing, hinting, testing].find((job) => job.refusal);
  if (failed) return excuse(failed);
  if (step === "lose" && winner() === COMPUTER) return [say("lostAsForetold")];
  if (step === "rewrite" && classic?.numeral === state.numeral) return [say(classic.notice)];
  if (hinting.isDone && hinting.value?.status === "proved") return [say("systemHint", read(hinting.value.system))];
  if (testing.isDone && testing.value) return [read(testing.value.text)];
  if (step === "proveIt" && isProved()) return [say("nowATheorem")];
  if (step === "win" && winner()) return [say(winner() === YOU ? "wonByLaw" : "lostAgain")];
  return [];
}

/** @param {(typeof STEPS)[number]} step */
function work(step) {
  const game = about();
  if (step === "rewrite" && wantsHint) hinting.run(game, (ask) => ask("prove", { ...game, draw: true }));
  else hinting.clear();
  const { claim } = state;
  if (step !== "guess" || !claim.trim() || "claim" in personal.drafts) return testing.clear();
  testing.run([game, claim], async (ask) => {
    const { names } = await ask("rules", game);
    return ask("test", { ...game, claim, max: sizeFor(SIZES.test, names.length) });
  });
}

/** @param {number} number */
function paintStep(number) {
  const step = STEPS[number - 1];
  const classic = CLASSICS.get(state.game);
  const links = STEPS.map((other, index) => {
    const button = html("button", { type: "button", "aria-current": other === step && "step", "aria-label": `${index + 1} ${say(other)}` });
    button.append(html("b", {}, String(index + 1)), html("span", {}, say(other)));
    button.addEventListener("click", () => go(index + 1));
    return html("li", {}, button);
  });
  byId("steps").replaceChildren(...links);
  byId("task").textContent = [say(`${step}Task`), step === "win" && classic ? say(classic.strategy) : ""].join(" ");
  const guesses = (classic?.guesses ?? []).map(([word, claim]) => {
    const button = html("button", { type: "button", value: claim }, say(word));
    button.addEventListener("click", () => update({ claim }));
    return button;
  });
  byId("guesses").replaceChildren(...guesses);
  byId("guess-form").hidden = step !== "guess";
  byId("system-hint").hidden = step !== "rewrite";
  byId("next").textContent = say(step === "win" ? "anotherLesson" : "next");
}

export function showGuide() {
  paintOnce("destination", [state.view, state.step], () => (destination = undefined));
  prepare();
  const step = STEPS[Number(state.step) - 1];
  byId("guide").hidden = !step;
  document.body.dataset.step = step ?? "";
  if (!step) {
    hinting.clear();
    testing.clear();
    return;
  }
  work(step);
  paintOnce("step", [step, state.game, language()], () => paintStep(Number(state.step)));
  for (const button of all("button", byId("guesses"))) button.setAttribute("aria-pressed", String(button.value === state.claim));
  const content = feedback(step);
  paintOnce("feedback", [content[0], language()], () => {
    byId("feedback").replaceChildren(...content);
    byId("feedback").classList.toggle("wrong", Boolean(testing.refusal) || (testing.isDone && testing.value?.status === "refuted"));
    if (content.length > 0 && step !== "proveIt") byId("feedback").scrollIntoView({ block: "nearest" });
  });
}

export const lesson = {
  show() {
    const isWritten = /->|→|⟶/.test(state.game);
    setText(byId("own-rules"), personal.drafts.game ?? (isWritten ? state.game : FIRST_RULES));
    showProblem(preparing);
  },
  leave() {},
};

for (const button of all("[data-lesson]")) {
  button.addEventListener("click", () => go(1, { game: button.dataset.lesson ?? "", misere: false }));
}
byId("own-rules").addEventListener("input", () => draft("game", byId("own-rules").value));
onSubmit("own-lesson", () => go(1, { game: byId("own-rules").value, misere: false }));
onSubmit("guess-form", () => update(typed()));
byId("system-hint").addEventListener("click", () => {
  wantsHint = true;
  render();
});
byId("next").addEventListener("click", (event) => {
  if (event.detail > 1) return;
  if (Number(state.step) < STEPS.length) go(Number(state.step) + 1);
  else visit({ view: "lesson", step: "" });
});
