// The choice of game, and every control that stands for a key of the state.

import { all, byId, html, onSubmit, paintOnce, setText } from "./dom.js";
import { Job } from "./jobs.js";
import { movers } from "./record.js";
import { draft, language, personal, render, state, typed, update, visit } from "./state.js";
import { read, say } from "./words.js";

/** @typedef {import("./state.js").Key} Key */
/** @typedef {import("./state.js").State} State */

const SUM = { game: "nim", numbers: "2 3 + bash:3 10 + wythoff 3 4" };
/** A change to one of these begins another game, so Back should undo it. */
const STARTS_A_GAME = ["game", "misere", "first"];

/** @type {Job<import("./api.js").Preset[]>} */
const catalog = new Job();

const keyOf = (/** @type {HTMLElement} */ control) => /** @type {Key} */ (control.dataset.key);
const isBox = (/** @type {HTMLInputElement} */ control) => ["text", "textarea"].includes(control.type);
const presets = () => catalog.value ?? [];

/**
 * Replaces the game. One that the visitor wrote is kept for them to go back to.
 * @param {Partial<State>} changes
 * @param {string[]} listed The games of the menu in use, which need no keeping.
 */
export function replaceGame(changes, listed) {
  const { game, numbers } = { ...state, ...typed() };
  if (!listed.includes(game) && !presets().some((preset) => preset.game === game)) personal.own = { game, numbers };
  visit({ heaps: "", max: "", where: "", sorted: "", numeral: "", claim: "", free: "", ...changes });
}

function showPresets() {
  catalog.run("games", async (ask) => (await ask("games", {})).games);
  paintOnce("presets", [catalog.value, language()], () => {
    const options = presets().map((preset) => html("option", { value: preset.game }, read(preset.title)));
    const others = [html("option", { value: "sum" }, say("sum")), html("option", { value: "" }, say("own"))];
    byId("preset").replaceChildren(...options, ...others);
  });
  const isSum = state.view === "play" && /\s\+\s/.test(state.numbers);
  const isListed = presets().some((preset) => preset.game === state.game);
  byId("preset").value = isSum ? "sum" : isListed ? state.game : "";
  byId("preset").querySelector('[value="sum"]')?.toggleAttribute("hidden", state.view !== "play");
}

/** @param {string} view */
export function showSetup(view) {
  byId("setup").hidden = !["play", "explore", "formula"].includes(view) || Boolean(state.step);
  for (const element of all("[data-in]")) element.hidden = element.dataset.in !== view;
  for (const control of all("[data-key]")) {
    const value = personal.drafts[keyOf(control)] ?? state[keyOf(control)];
    if (control.type === "checkbox") control.checked = Boolean(value);
    else setText(control, value);
  }
  byId("game").setAttribute("rows", String(Math.min(6, byId("game").value.split("\n").length)));
  byId("first").disabled = state.level === "human";
  showPresets();
}

export function newGame() {
  delete personal.drafts.move;
  visit({ ...typed(), ...(state.view === "play" ? { moves: "", by: "", seed: "" } : {}) });
}

/** @param {HTMLInputElement} control */
function change(control) {
  const key = keyOf(control);
  // A game in progress gives way to what is typed only when the player says so.
  const isPlaying = state.view === "play" && !STARTS_A_GAME.includes(key);
  if (isBox(control) && state.view === "play") return;
  const value = control.type !== "checkbox" ? control.value : control.checked ? "1" : "";
  const changes = { ...(isPlaying ? { by: movers() } : typed()), [key]: value };
  if (STARTS_A_GAME.includes(key)) visit(changes);
  else update(changes);
}

/** Leaving a box applies it, which may move the page. If a click is under way, it must first land where it was aimed. */
let click = Promise.resolve();
addEventListener("pointerdown", () => {
  click = new Promise((resolve) => {
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => setTimeout(resolve), { once: true });
  });
}, { capture: true });

for (const control of all("[data-key]")) {
  if (!isBox(control)) {
    control.addEventListener("change", () => change(control));
    continue;
  }
  control.addEventListener("change", () => click.then(() => keyOf(control) in typed() && change(control)));
  control.addEventListener("input", () => {
    draft(keyOf(control), control.value);
    render();
  });
}
byId("preset").addEventListener("change", () => {
  const { value } = byId("preset");
  const chosen = value === "sum" ? SUM : value ? presets().find((preset) => preset.game === value) : personal.own;
  if (chosen) replaceGame({ game: chosen.game, numbers: chosen.numbers }, []);
  if (!value) byId("game").select();
});
onSubmit("setup", newGame);
byId("game").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  newGame();
});
