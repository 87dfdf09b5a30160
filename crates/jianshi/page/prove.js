// The Prove view: rules and a claim in, a law and its automaton out.

import { unlessBad } from "./api.js";
import { drawAutomaton } from "./automaton.js";
import { byId, download, html, onSubmit, paintOnce, setText } from "./dom.js";
import { underline } from "./editor.js";
import { excuse, Job, pause, showProblem } from "./jobs.js";
import { replaceGame } from "./setup.js";
import { about, language, personal, remember, state, typed, update } from "./state.js";
import { read, say } from "./words.js";

/** @typedef {import("./words.js").Word} Word */
/** @typedef {import("./api.js").Proof} Proof */

const WYTHOFF = "symmetric\n(a, b) -> (a - k, b)\n(a, b) -> (a - k, b - k)";

/** Each has rules, and a position to play them from. @type {{name: Word, game: string, numbers: string}[]} */
const EXAMPLES = [
  { name: "wythoffExample", game: WYTHOFF, numbers: "5 8" },
  { name: "nimExample", game: "symmetric\n(a, b, c) -> (a - k, b, c)", numbers: "3 4 5" },
  { name: "bashExample", game: "param m = 3\nn -> n - k if k <= m", numbers: "21" },
  { name: "fibonacciExample", game: "start n -> (n, n - 1)\n(n, m) -> (n - k, 2*k) if k <= m", numbers: "17" },
  { name: "halfExample", game: "n -> n - k if 2*k <= n", numbers: "20" },
  { name: "subtractExample", game: "n -> n - k for k in {1, 3, 4}", numbers: "20" },
  { name: "maharajaExample", game: `${WYTHOFF}\n(a, b) -> (a - 1, b - 2)`, numbers: "9 12" },
  { name: "digitExample", game: "n -> n - d for d in digits(n) if d > 0", numbers: "23" },
  { name: "mergeExample", game: "{a, b, ..r} -> {a + b, ..r} if a + b <= 5", numbers: "1 1 1 2 2 3" },
  { name: "drawExample", game: "draws\nparam next = [[], [0], [1, 3], [2]]\nu -> v for v in next[u]", numbers: "2" },
];

/** @type {[string, Word][]} */
const SYSTEMS = [["", "anyNumeral"], ["binary", "binary"], ["base:3", "ternary"], ["fibonacci", "fibonacci"], ["pell", "pell"]];

/** How long typing must pause before the text is checked. */
const PAUSE = 300;

/** A game that is only named, written out. @type {Job<{name: string, rules: string, heaps: string}>} */
const expanding = new Job();
/** Gives the names of a position's numbers. @type {Job<string[]>} */
const checking = new Job();
/** @type {Job<Proof | import("./api.js").Finding>} */
const proving = new Job();

/** The text that was last typed into the editor. It is never taken for a name to write out. @type {string | undefined} */
let edited;

const isName = () => state.game !== edited && !/->|→|⟶/.test(state.game);

/** The numeral system of the lesson, unless no automaton can add in it. */
function system() {
  return /^(binary|base|fibonacci|pell|ostrowski|tribonacci|recurrence)/i.test(state.numeral.trim()) ? state.numeral : "";
}

/** The rules and the count of heaps that the page shows, and so proves. Nothing while a name is being written out. */
function shown() {
  if (!isName()) return { game: state.game, heaps: state.heaps };
  const question = { ...about(), heaps: state.heaps.trim() || undefined };
  expanding.run(question, async (ask) => {
    const { rules, names } = await ask("rules", question);
    const alone = await ask("rules", { game: rules });
    return { name: question.game, rules, heaps: alone.names.length === names.length ? "" : String(names.length) };
  });
  const { name, rules = "", heaps = "" } = expanding.value ?? {};
  if (expanding.refusal) return { game: state.game, heaps: state.heaps };
  return expanding.isDone && name === state.game ? { game: rules, heaps: state.heaps || heaps } : undefined;
}

/** @param {{game: string, heaps: string}} text */
function work({ game, heaps }) {
  const thesis = { ...about(), game, heaps: heaps.trim() || undefined, claim: state.claim.trim() ? state.claim : undefined };
  checking.run(thesis, async (ask, signal) => {
    if (edited !== undefined || thesis.claim) await pause(PAUSE, signal);
    return (await ask("rules", thesis)).names;
  });
  if (!state.proved) return proving.clear();
  const question = { ...thesis, numeral: system() || undefined, draw: true };
  proving.run(question, (ask) => ask("prove", question));
}

/** A count of heaps that new rules cannot have was meant for the old ones. @type {Job<void>} */
const fitting = new Job();

function dropUnfitHeaps() {
  const question = { ...about(), heaps: state.heaps };
  if (!question.heaps) return fitting.clear();
  fitting.run(question, async (ask) => {
    const isUnfit = !(await unlessBad(ask("rules", question))) && (await unlessBad(ask("rules", about())));
    if (isUnfit && state.game === question.game && state.heaps === question.heaps) remember({ heaps: "", proved: state.proved });
  });
}

function showFault() {
  const refusal = [checking.refusal, proving.refusal].find((refusal) => refusal?.kind === "bad-input");
  const place = refusal?.place;
  underline(byId("rules"), place?.key === "game" ? place : undefined);
  underline(byId("claim"), place?.key === "claim" ? place : undefined);
  // The message draws the place under its first line, which the underline makes needless.
  const message = refusal ? read(refusal.text) : "";
  byId("rule-error").textContent = place?.start === undefined ? message : message.split("\n")[0];
  byId("names").textContent = checking.value ? say("positionIs", checking.value.join(", ")) : "";
  paintOnce("fault", [proving.refusal], () => refusal && byId("rule-error").scrollIntoView({ block: "nearest" }));
}

/** @param {Proof} proof */
function showAutomaton({ typed, states, names, system, drawing }) {
  // Under a start rule, the automaton that is drawn is the one that reads what the user types.
  const numbers = !typed ? names.join(", ") : typed.states === null ? say("afterStart") : typed.names.join(", ");
  const count = typed?.states ?? states;
  const legend = say("legend", numbers, read(system), count);
  if (drawing) byId("automaton").replaceChildren(drawAutomaton(drawing, legend));
  if (count > 0) byId("legend").textContent = drawing ? legend : say("tooLarge", count);
}

/** @returns {[Word, (string | Node)[]]} A heading, and what stands under it. */
function verdict() {
  const { value, refusal } = proving;
  if (proving.isRunning) return ["proving", []];
  if (refusal?.kind === "stopped") return ["isStopped", excuse(proving).slice(1)];
  if (refusal?.kind === "undecided") return ["isUndecided", [read(refusal.text)]];
  if (refusal?.kind === "unanswered") return ["isUndecided", excuse(proving)];
  if (!proving.isDone || !value) return ["idle", [say("idleHelp")]];
  return [value.status === "proved" ? "isProved" : "isRefuted", [read(value.text).split("\n\n")[0]]];
}

function showVerdict() {
  const [heading, content] = verdict();
  Object.assign(byId("verdict"), { textContent: say(heading), className: heading });
  byId("law").replaceChildren(...content);
  byId("automaton").replaceChildren();
  byId("legend").textContent = "";
  // A claim that is proved as a formula has no automaton.
  const hasAutomaton = heading === "isProved" && "certificate" in (proving.value ?? {});
  byId("certificate").hidden = !hasAutomaton;
  byId("any-system").hidden = heading !== "isUndecided" || !system();
  if (hasAutomaton) showAutomaton(/** @type {Proof} */ (proving.value));
}

function showMenus() {
  paintOnce("menus", [system(), Boolean(personal.own), language()], () => {
    const examples = EXAMPLES.map(({ name }) => html("option", { value: name }, say(name)));
    const own = personal.own ? [html("option", { value: "own" }, say("ownAgain"))] : [];
    byId("example").replaceChildren(html("option", { value: "" }, say("examples")), ...own, ...examples);
    const other = SYSTEMS.some(([value]) => value === system()) ? [] : [html("option", {}, system())];
    byId("system").replaceChildren(...SYSTEMS.map(([value, word]) => html("option", { value }, say(word))), ...other);
  });
  byId("example").value = EXAMPLES.find(({ game }) => game === state.game)?.name ?? "";
  byId("system").value = system();
}

export const prove = {
  show() {
    const text = shown();
    showProblem(isName() && expanding.refusal?.kind !== "bad-input" ? expanding : undefined);
    showMenus();
    setText(byId("claim"), state.claim);
    byId("rules").readOnly = !text;
    if (text) {
      setText(byId("rules"), text.game);
      setText(byId("proof-heaps"), personal.drafts.heaps ?? text.heaps);
      work(text);
    } else proving.clear();
    showFault();
    paintOnce("verdict", [proving.isRunning, proving.isDone && proving.value, proving.refusal, language()], showVerdict);
    // On a phone the verdict lies below the editor.
    paintOnce("scroll", [proving.isRunning], () => {
      if (state.proved && proving.refusal?.kind !== "bad-input") byId("result").scrollIntoView({ block: "nearest" });
    });
  },
  leave() {
    edited = undefined;
    for (const job of [expanding, checking, fitting, proving]) job.leave();
  },
};

/** Whether the law on the page is proved. */
export function isProved() {
  return proving.isDone && proving.value?.status === "proved";
}

function start() {
  if (proving.refusal) proving.clear();
  update({ ...typed(), proved: "1" });
}

byId("rules").addEventListener("input", () => {
  edited = byId("rules").value;
  update({ game: edited, heaps: byId("proof-heaps").value });
  dropUnfitHeaps();
});
byId("claim").addEventListener("input", () => update({ claim: byId("claim").value }));
byId("thesis").addEventListener("keydown", (event) => {
  const submits = event.ctrlKey || event.metaKey || event.target === byId("claim");
  if (event.key !== "Enter" || event.isComposing || !submits) return;
  event.preventDefault();
  start();
});
onSubmit("thesis", start);
byId("system").addEventListener("change", () => update({ numeral: byId("system").value }));
byId("any-system").addEventListener("click", () => {
  byId("result").focus();
  update({ numeral: "", proved: "1" });
});
byId("certificate").addEventListener("click", () => {
  if (proving.value?.status === "proved") download("certificate.json", "application/json", proving.value.certificate);
});
byId("example").addEventListener("change", () => {
  const { value } = byId("example");
  const chosen = value === "own" ? personal.own : EXAMPLES.find(({ name }) => name === value);
  if (chosen) replaceGame({ game: chosen.game, numbers: chosen.numbers, misere: "" }, EXAMPLES.map(({ game }) => game));
});
