// The Guess view: a formula from the table, and a program to submit.

import { byId, download, onSubmit, paintOnce } from "./dom.js";
import { excuse, Job, showProblem } from "./jobs.js";
import { about, language, state, typed, update } from "./state.js";
import { read, say } from "./words.js";

/** @typedef {import("./words.js").Word} Word */

/** @type {Job<import("./api.js").Guess>} */
const guessing = new Job();
/** @type {Job<{text: string}>} */
const writing = new Job();

const unlessBlank = (/** @type {string} */ text) => text.trim() || undefined;

/** What the formula and the program are both about. */
function subject() {
  const free = state.free.split(/[\s,，、]+/).filter(Boolean);
  return { ...about(), heaps: unlessBlank(state.heaps), where: unlessBlank(state.where), free };
}

function work() {
  const guess = { ...subject(), grundy: Boolean(state.grundy) };
  if (state.guessed) guessing.run(guess, (ask) => ask("guess", guess));
  else guessing.clear();
  const program = {
    ...subject(),
    to: state.to,
    print: state.print,
    words: unlessBlank(state.words),
    max: unlessBlank(state.limit),
    cases: Boolean(state.cases),
    counted: Boolean(state.counted),
    until_zero: Boolean(state.zero),
    conjecture: Boolean(state.conjecture),
  };
  if (state.exported) writing.run(program, (ask) => ask("export", program));
  else writing.clear();
}

/** @returns {[Word | undefined, (string | Node)[]]} A heading, and what stands under it. */
function standing() {
  if (guessing.isRunning) return ["guessing", []];
  if (guessing.refusal) return [undefined, excuse(guessing)];
  if (!guessing.isDone || !guessing.value) return [undefined, [say("guessHelp")]];
  return [guessing.value.status === "proved" ? "isProved" : "isConjecture", [read(guessing.value.text)]];
}

function showGuess() {
  const [heading, content] = standing();
  Object.assign(byId("standing"), { textContent: heading ? say(heading) : "", className: heading ?? "" });
  byId("statement").replaceChildren(...content);
  byId("obligations").hidden = !(guessing.isDone && guessing.value?.obligations);
  if (state.guessed) byId("statement").scrollIntoView({ block: "nearest" });
}

function showProgram() {
  byId("program-fault").replaceChildren(...excuse(writing));
  byId("program").textContent = writing.isDone ? (writing.value?.text ?? "") : "";
  byId("program").hidden = byId("save-program").hidden = !writing.isDone;
  if (state.exported) byId(writing.isDone ? "program" : "program-fault").scrollIntoView({ block: "nearest" });
}

/** @param {Job<any>} job */
const sources = (job) => [job.isRunning, job.isDone && job.value, job.refusal, language()];

export const formula = {
  show() {
    showProblem();
    work();
    paintOnce("guess", sources(guessing), showGuess);
    paintOnce("program", sources(writing), showProgram);
  },
  leave() {
    guessing.leave();
    writing.leave();
  },
};

onSubmit("formula-form", () => {
  if (guessing.refusal) guessing.clear();
  update({ ...typed(), guessed: "1" });
});
onSubmit("program-form", () => {
  if (writing.refusal) writing.clear();
  update({ ...typed(), exported: "1" });
});
byId("obligations").addEventListener("click", () => download("obligations.smt2", "text/plain", guessing.value?.obligations ?? ""));
byId("save-program").addEventListener("click", () => download(state.to === "cpp" ? "main.cpp" : "main.py", "text/plain", writing.value?.text ?? ""));
