// The frame of the page: the views, the choice of game, the language and the theme.

import { all, byId, html, onSubmit } from "./dom.js";
import { explore } from "./explore.js";
import { play } from "./play.js";
import { prove } from "./prove.js";
import { language, start, state, update, withGame } from "./state.js";
import { say } from "./words.js";

/** @typedef {import("./words.js").Word} Word */
/** @typedef {import("./state.js").Key} Key */

const VIEWS = new Map(Object.entries({ play, explore, prove }));

/** @type {{name: string, game: string, numbers: string}[]} */
const presets = (await (await fetch("api/games")).json()).games;

function translate() {
  document.documentElement.lang = language();
  for (const element of all("[data-say]")) element.textContent = say(/** @type {Word} */ (element.dataset.say));
  for (const element of all("[data-label]")) {
    element.setAttribute("aria-label", say(/** @type {Word} */ (element.dataset.label)));
  }
}

function showControls() {
  for (const control of all("[data-key]")) {
    const value = state[/** @type {Key} */ (control.dataset.key)];
    if (control.type === "checkbox") control.checked = Boolean(value);
    else control.value = value;
  }
  byId("game").value = state.game;
  byId("game").setAttribute("rows", String(Math.min(6, state.game.trimEnd().split("\n").length)));
  byId("numbers").value = state.numbers;
  byId("preset").value = presets.some((preset) => preset.game === state.game) ? state.game : "";
  byId("first").disabled = state.level === "human";
}

function render() {
  const name = VIEWS.has(state.view) ? state.view : "play";
  translate();
  showControls();
  for (const button of all("[data-view]")) button.setAttribute("aria-current", String(button.dataset.view === name));
  for (const element of all("[data-in]")) element.hidden = element.dataset.in !== name;
  byId("setup").hidden = name === "prove";
  byId("problem").textContent = "";
  for (const [other, view] of VIEWS) {
    byId(other).hidden = other !== name;
    view.stop();
  }
  VIEWS.get(name)?.show();
}

/** What has been typed into the set-up, so that no other change there loses it. */
function typed() {
  const [game, numbers] = [byId("game").value, byId("numbers").value];
  return { ...withGame(game), ...(numbers === state.numbers ? {} : { numbers, moves: "" }) };
}

function newGame() {
  update({ ...typed(), ...(state.view === "play" ? { moves: "", seed: "" } : {}) });
}

byId("preset").append(
  ...presets.map((preset) => html("option", { value: preset.game, "data-say": `${preset.name}Game` })),
  html("option", { value: "", "data-say": "own" }),
);
byId("preset").addEventListener("change", () => {
  const preset = presets.find((preset) => preset.game === byId("preset").value);
  if (preset) update({ ...withGame(preset.game), numbers: preset.numbers, heaps: "", max: "", where: "", claim: "" });
  else byId("game").select();
});
onSubmit("setup", newGame);
byId("game").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  newGame();
});

for (const control of all("[data-key]")) {
  control.addEventListener("change", () => {
    const key = String(control.dataset.key);
    const value = control.type !== "checkbox" ? control.value : control.checked ? "1" : "";
    const restarts = ["misere", "first"].includes(key) ? { moves: "" } : {};
    update({ ...(byId("setup").hidden ? {} : typed()), [key]: value, ...restarts });
  });
}
for (const button of all("[data-view]")) button.addEventListener("click", () => update({ view: button.dataset.view }));
byId("language").addEventListener("click", () => update({ lang: language() === "zh" ? "en" : "zh" }));

// The theme belongs to the screen rather than to the lesson, so it stays out of the address.
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;
const systemTheme = () => (prefersDark.matches ? "dark" : "light");
/** @param {string} theme */
function setTheme(theme) {
  root.dataset.theme = theme;
  if (theme === systemTheme()) localStorage.removeItem("theme");
  else localStorage.setItem("theme", theme);
  dispatchEvent(new Event("resize"));
}
root.dataset.theme = localStorage.getItem("theme") ?? systemTheme();
prefersDark.addEventListener("change", () => setTheme(systemTheme()));
byId("theme").addEventListener("click", () => setTheme(root.dataset.theme === "dark" ? "light" : "dark"));

start(render);
