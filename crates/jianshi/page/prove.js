// The Prove view: rules and a claim in, a law and its automaton out.

import { ask, Latest } from "./api.js";
import { drawAutomaton } from "./automaton.js";
import { byId, download, html, onSubmit } from "./dom.js";
import { underline } from "./editor.js";
import { remember, state, update, withGame } from "./state.js";
import { say } from "./words.js";

/** @typedef {import("./words.js").Word} Word */
/** @typedef {import("./api.js").Refusal} Refusal */

const WYTHOFF = "symmetric\n(a, b) -> (a - k, b)\n(a, b) -> (a - k, b - k)";

/** Each has rules, and a position to play them from. @type {[Word, string, string][]} */
const EXAMPLES = [
  ["wythoffGame", WYTHOFF, "5 8"],
  ["nimExample", "symmetric\n(a, b, c) -> (a - k, b, c)", "3 4 5"],
  ["bashGame", "param m = 3\nn -> n - k if k <= m", "21"],
  ["fibonacciGame", "start n -> (n, n - 1)\n(n, m) -> (n - k, 2*k) if k <= m", "17"],
  ["halfExample", "n -> n - k if 2*k <= n", "20"],
  ["subtractExample", "n -> n - k for k in {1, 3, 4}", "20"],
  ["maharajaExample", `${WYTHOFF}\n(a, b) -> (a - 1, b - 2)`, "9 12"],
];

/** How long typing must pause before the text is checked. */
const PAUSE = 300;

const [checking, proving] = [new Latest(), new Latest()];
let certificate = "";

const thesis = () => ({ heaps: state.heaps || undefined, claim: state.claim.trim() ? state.claim : undefined });

/** @param {Refusal} [refusal] */
function showFault(refusal) {
  const place = refusal?.place;
  underline(byId("rules"), place?.key === "game" && byId("rules").value === state.game ? place : undefined);
  underline(byId("claim"), place?.key === "claim" ? place : undefined);
  // The message draws the place under its first line, which the underline makes needless.
  byId("rule-error").textContent = (place?.start === undefined ? refusal?.message : refusal?.message.split("\n")[0]) ?? "";
}

/** @param {Word} heading @param {string} text */
function showVerdict(heading, text) {
  Object.assign(byId("verdict"), { textContent: say(heading), className: heading });
  byId("law").textContent = text;
  byId("automaton").replaceChildren();
  byId("legend").textContent = "";
  byId("certificate").hidden = true;
  byId("stop").hidden = heading !== "proving";
}

const showIdle = () => showVerdict("idle", say("idleHelp"));

/** @param {AbortSignal} signal */
async function attempt(signal) {
  showVerdict("proving", "");
  const verdict = await ask("prove", thesis(), signal);
  if (verdict.status === "refuted") return showVerdict("isRefuted", verdict.text);
  const { text, numeral } = verdict;
  // Under a start rule, the automaton to show is the one that reads what the user types.
  const { states, names, automaton } = verdict.typed?.automaton ? verdict.typed : verdict;
  showVerdict("isProved", text.split("\n\n")[0]);
  const read = verdict.typed && !verdict.typed.automaton ? say("afterStart") : names.join(", ");
  const legend = say("legend", read, numeral, states);
  const drawing = drawAutomaton(automaton, legend);
  byId("automaton").replaceChildren(drawing ?? "");
  byId("legend").textContent = drawing ? legend : say("tooLarge", states);
  certificate = verdict.certificate;
  byId("certificate").hidden = false;
}

/** @param {Refusal} refusal */
function refuse(refusal) {
  if (refusal.kind !== "bad-input") return showVerdict("isUndecided", refusal.message);
  showIdle();
  showFault(refusal);
}

/** @param {number} pause @param {boolean} expands Whether to write out the rules of a game that is only named. */
function check(pause, expands) {
  checking.run(async (signal) => {
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (expands) {
      const { rules } = await ask("rules", { heaps: thesis().heaps }, signal);
      if (!/->|→|⟶/.test(state.game)) byId("rules").value = rules;
      showFault();
    }
    await ask("rules", thesis(), signal);
    showFault();
  }, showFault);
}

/** @param {Partial<import("./state.js").State>} changes */
function edit(changes) {
  proving.stop();
  remember({ ...changes, proved: "" });
  showFault();
  showIdle();
  check(PAUSE, false);
}

const start = () => update({ proved: "1" });

byId("rules").addEventListener("input", () => edit(withGame(byId("rules").value)));
byId("claim").addEventListener("input", () => edit({ claim: byId("claim").value }));
byId("thesis").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !(event.ctrlKey || event.metaKey || event.target === byId("claim"))) return;
  event.preventDefault();
  start();
});
onSubmit("thesis", start);
byId("stop").addEventListener("click", () => update({ proved: "" }));
byId("certificate").addEventListener("click", () => download("certificate.json", "application/json", certificate));
byId("example").append(html("option", { value: "", "data-say": "examples" }), ...EXAMPLES.map(([name]) => html("option", { value: name, "data-say": name })));
byId("example").addEventListener("change", () => {
  const example = EXAMPLES.find(([name]) => name === byId("example").value);
  if (example) update({ ...withGame(example[1]), numbers: example[2], heaps: "", claim: "", misere: "" });
});

export const prove = {
  show() {
    [byId("rules").value, byId("claim").value] = [state.game, state.claim];
    byId("example").value = EXAMPLES.find(([, rules]) => rules === state.game)?.[0] ?? "";
    showFault();
    check(0, true);
    if (state.proved) proving.run(attempt, refuse);
    else showIdle();
  },
  stop() {
    checking.stop();
    proving.stop();
  },
};
