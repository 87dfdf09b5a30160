// The Explore view: losing positions in any numeral system, Grundy values, and their plots.

import { ask, Latest } from "./api.js";
import { byId, download, html, onPress, onSubmit, press, range } from "./dom.js";
import { Plot } from "./plot.js";
import { state, update } from "./state.js";
import { say } from "./words.js";

const MOST_ROWS = 300;
const MOST_COLUMNS = 41;

const latest = new Latest();
const plot = new Plot(/** @type {HTMLCanvasElement} */ (document.querySelector("#plot")));
/** The rows of the CSV, its header first. @type {string[][]} */
let sheet = [];

/** @param {string[]} header @param {HTMLElement[][]} rows */
function showTable(header, rows) {
  const head = html("thead", {}, html("tr", {}, ...header.map((name) => html("th", { scope: "col" }, name))));
  byId("rows").replaceChildren(html("table", {}, head, html("tbody", {}, ...rows.map((cells) => html("tr", {}, ...cells)))));
}

/** Zeros are faint, so that the pattern of the other digits stands out. @param {string} numeral */
function digits(numeral) {
  const runs = numeral.match(/\(\d+\)|0+|[^0(]+/g) ?? [];
  return html("td", { class: "digits" }, ...runs.map((run) => html(run.startsWith("0") ? "span" : "b", {}, run)));
}

/** Lets the reader choose two of many numbers as the axes. @param {string[]} names @param {(axes: number[]) => void} draw */
function chooseAxes(names, draw) {
  const choices = [0, 1].map((axis) => html("select", {}, ...names.map((name, index) => html("option", { selected: index === axis }, name))));
  const redraw = () => draw(choices.map((choice) => choice.selectedIndex));
  choices.forEach((choice) => choice.addEventListener("change", redraw));
  const labels = choices.map((choice, axis) => html("label", { class: "check" }, say(axis ? "up" : "across"), choice));
  byId("axes").replaceChildren(...(names.length > 2 ? labels : []));
  redraw();
}

/** @param {string} max @param {AbortSignal} signal */
async function losing(max, signal) {
  const keys = { max, heaps: state.heaps || undefined, where: state.where || undefined, numeral: state.numeral || undefined };
  const { names, positions, numerals, sorted, complete } = await ask("table", keys, signal);
  const rows = positions.slice(0, MOST_ROWS).map((position, index) => [
    html("th", { scope: "row" }, String(index)),
    ...position.map((number) => html("td", {}, number)),
    ...(numerals?.[index].map(digits) ?? []),
  ]);
  showTable(["#", ...names, ...(numerals ? names : [])], rows);
  const notes = [say(complete ? "rowCount" : "rowsCut", positions.length), positions.length > MOST_ROWS && say("rowsShown"), say("conjecture")];
  byId("tally").textContent = notes.filter(Boolean).join(" ");
  sheet = [
    [...names, ...(numerals ? names.map((name) => `${name}_${state.numeral.split(":")[0]}`) : [])],
    ...positions.map((position, index) => [...position, ...(numerals?.[index] ?? [])]),
  ];
  // A lone number is plotted against its row's number.
  const [axes, points] = names.length > 1 ? [names, positions] : [["#", ...names], positions.map(([number], index) => [index, number])];
  chooseAxes(axes, ([across, up]) => {
    const pairs = points.map((point) => [Number(point[across]), Number(point[up])]);
    const mirrored = sorted && names.length === 2 && !state.where ? pairs.map(([x, y]) => [y, x]) : [];
    plot.show({ across: axes[across], up: axes[up], points: [...pairs, ...mirrored], isSquare: names.length > 1 });
  });
}

/** @param {string} max @param {number} heaps @param {AbortSignal} signal */
async function grundy(max, heaps, signal) {
  const { names, values, period, ...answer } = await ask("values", { max, heaps }, signal);
  const side = Number(answer.max) + 1;
  const positions = values.map((_, index) => names.map((_, axis) => Math.floor(index / side ** (names.length - 1 - axis)) % side));
  const known = positions.flatMap((position, index) => (values[index] === null ? [] : [[...position, Number(values[index])]]));
  const cell = (/** @type {number} */ index) => html("td", { class: values[index] === "0" && "zero" }, values[index] === null ? "–" : (values[index] ?? ""));
  const width = names.length === 1 ? 10 : side;
  const columns = range(Math.min(width, MOST_COLUMNS));
  const lines = range(Math.min(MOST_ROWS, Math.ceil(values.length / width)));
  const heading = (/** @type {number} */ line) => positions[line * width].slice(0, Math.max(1, names.length - 1)).join(" ");
  const rows = lines.map((line) => [html("th", { scope: "row" }, heading(line)), ...columns.map((column) => cell(line * width + column))]);
  showTable([names.length === 1 ? names[0] : `${names.slice(0, -1).join(" ")} \\ ${names.at(-1)}`, ...columns.map(String)], rows);
  const isCut = lines.length * columns.length < values.length;
  byId("tally").textContent = [period ?? say("conjecture"), isCut && say("rowsShown")].filter(Boolean).join(" ");
  sheet = [[...names, "grundy"], ...known.map((row) => row.map(String))];
  byId("axes").replaceChildren();
  // Of more than two numbers, the plot shows the plane where the others are 0.
  const plane = known.filter((row) => row.slice(0, -3).every((number) => number === 0)).map((row) => row.slice(-3));
  const [across, up] = names.length === 1 ? [names[0], "G"] : names.slice(-2);
  plot.show({ across, up, points: plane, isSquare: names.length > 1 });
}

/** @param {AbortSignal} signal */
async function tabulate(signal) {
  const isValues = state.subject === "values";
  const { names, ...game } = await ask("rules", { heaps: state.heaps || undefined }, signal);
  const heaps = isValues && !state.heaps ? game.value_heaps : names.length;
  const usual = (isValues ? [200, 31, 7, 3] : [200, 60, 15, 7])[heaps - 1] ?? 2;
  [byId("max").placeholder, byId("heaps").placeholder] = [String(usual), String(heaps)];
  const max = state.max || String(usual);
  await (isValues ? grundy(max, heaps, signal) : losing(max, signal));
  byId("explore").classList.remove("stale");
}

onPress("numerals", (numeral) => update({ numeral }));
onPress("subjects", (subject) => update({ subject }));
onSubmit("region", () => update({}));
byId("zoom-in").addEventListener("click", () => plot.zoom(2));
byId("zoom-out").addEventListener("click", () => plot.zoom(0.5));
byId("zoom-reset").addEventListener("click", () => plot.zoom(0));
// Cells are digits, or names that the rule language allows, so none needs quoting or can be a formula.
byId("csv").addEventListener("click", () => {
  download(state.subject === "values" ? "values.csv" : "losing.csv", "text/csv", sheet.map((row) => `${row.join(",")}\n`).join(""));
});

export const explore = {
  show() {
    const isValues = state.subject === "values";
    press("subjects", isValues ? "values" : "losing");
    press("numerals", state.numeral);
    byId("numerals").hidden = byId("where-label").hidden = isValues;
    byId("explore").classList.add("stale");
    latest.run(tabulate, (refusal) => {
      byId("problem").textContent = refusal.message;
      byId("rows").replaceChildren();
      byId("tally").textContent = "";
      plot.show({ across: "", up: "", points: [], isSquare: true });
      sheet = [];
    });
  },
  stop: () => latest.stop(),
};
