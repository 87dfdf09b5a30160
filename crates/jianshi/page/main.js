// The frame of the page: the views, the language, the theme and the link.

import { all, byId, paintOnce } from "./dom.js";
import { explore } from "./explore.js";
import { formula } from "./guess.js";
import { lesson, showGuide } from "./lesson.js";
import { play } from "./play.js";
import { prove } from "./prove.js";
import { showSetup } from "./setup.js";
import { address, language, start, state, typed, update, visit } from "./state.js";
import { say } from "./words.js";

/** @typedef {import("./words.js").Word} Word */

const VIEWS = new Map(Object.entries({ lesson, play, explore, formula, prove }));

function translate() {
  document.documentElement.lang = language();
  for (const element of all("[data-say]")) element.textContent = say(/** @type {Word} */ (element.dataset.say));
  for (const element of all("[data-label]")) {
    element.setAttribute("aria-label", say(/** @type {Word} */ (element.dataset.label)));
  }
}

function render() {
  const name = VIEWS.has(state.view) ? state.view : "play";
  const tab = /** @type {Word} */ (state.step ? "lesson" : name);
  paintOnce("words", [language()], translate);
  document.title = `${say(tab)} · jianshi 捡石子`;
  for (const button of all("[data-view]")) button.setAttribute("aria-current", String(button.dataset.view === tab));
  for (const [other, view] of VIEWS) {
    byId(other).hidden = other !== name;
    if (other !== name) view.leave();
  }
  showSetup(name);
  VIEWS.get(name)?.show();
  showGuide();
}

for (const button of all("[data-view]")) {
  button.addEventListener("click", () => visit({ ...typed(), view: button.dataset.view, step: "" }));
}
byId("language").addEventListener("click", () => update({ lang: language() === "zh" ? "en" : "zh" }));

/** How long the button says that it has copied. */
const COPIED = 1500;
byId("link").addEventListener("click", async () => {
  const link = new URL(address(), location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    byId("link").textContent = say("copied");
    setTimeout(() => (byId("link").textContent = say("link")), COPIED);
  } catch {
    // A page that came over plain HTTP has no clipboard.
    prompt(say("link"), link);
  }
});

// The theme belongs to the screen rather than to the lesson, so it stays out of the address.
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;
const systemTheme = () => (prefersDark.matches ? "dark" : "light");

/** A browser may be set to refuse storage. @template T @param {(storage: Storage) => T} use */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** @param {string} theme */
function setTheme(theme) {
  root.dataset.theme = theme;
  withStorage((storage) => (theme === systemTheme() ? storage.removeItem("theme") : storage.setItem("theme", theme)));
  dispatchEvent(new Event("resize"));
}
root.dataset.theme = withStorage((storage) => storage.getItem("theme")) ?? systemTheme();
prefersDark.addEventListener("change", () => setTheme(systemTheme()));
byId("theme").addEventListener("click", () => setTheme(root.dataset.theme === "dark" ? "light" : "dark"));

start(render);
