// The Explore view: losing positions in any numeral system, Grundy values, their plots, and the misère quotient.

import { all, byId, download, html, onPress, onSubmit, paintOnce, press, setText } from "./dom.js";
import { Job, showProblem } from "./jobs.js";
import { Plot } from "./plot.js";
import { askQuotient, classesCsv, classTable, presentation } from "./quotient.js";
import { about, language, remember, state, typed, update } from "./state.js";
import { losingCsv, MOST_ROWS, sideBySide, stacked, usualWidth, valueGrid, valueRows, valuesCsv } from "./tables.js";
import { read, say } from "./words.js";

/** @typedef {import("./api.js").Table} Table */
/** @typedef {import("./api.js").Values} Values */
/** @typedef {{heaps: number, max: string, table: Table | Values | import("./quotient.js").Quotient}} Tabulated */

/** How far a table goes unless the visitor says, by the count of its numbers. */
const USUAL_MAX = { losing: [200, 60, 15, 7], values: [200, 31, 7, 3], quotient: [200] };

/** @type {Job<Tabulated>} */
const tabulating = new Job();
const plot = new Plot(/** @type {HTMLCanvasElement} */ (document.querySelector("#plot")), (zoom) => remember({ zoom }));
let wantsCsv = false;

const subject = () => (state.subject === "values" || state.subject === "quotient" ? state.subject : "losing");
const numeral = () => state.numeral || "binary";

/** A condition may ask for any order of the heaps, so with one, every order is listed unless the visitor says. */
function isSorted() {
  if (state.sorted) return state.sorted === "1";
  return state.where.trim() ? false : undefined;
}

function question() {
  if (subject() === "quotient") return { ...about(), max: state.max.trim() || undefined, heaps: undefined };
  const region = { ...about(), max: state.max.trim() || undefined, heaps: state.heaps.trim() || undefined };
  if (subject() === "values") return region;
  const written = numeral() === "decimal" ? undefined : numeral();
  return { ...region, where: state.where.trim() || undefined, sorted: isSorted(), numeral: written };
}

/** @param {import("./api.js").Ask} ask @returns {Promise<Tabulated>} */
async function tabulate(ask) {
  const keys = question();
  const shown = subject();
  if (shown === "quotient") {
    const max = String(USUAL_MAX.quotient[0]);
    return { heaps: 1, max, table: await askQuotient(ask, { ...keys, max: keys.max ?? max }) };
  }
  const rules = await ask("rules", { ...about(), heaps: keys.heaps });
  const heaps = subject() === "values" ? rules.value_heaps : rules.names.length;
  const max = String(USUAL_MAX[shown][heaps - 1] ?? 2);
  return { heaps, max, table: await ask(subject() === "values" ? "values" : "table", { ...keys, max: keys.max ?? max }) };
}

/** Lets the reader choose two of many numbers as the axes. @param {string[]} names */
function showAxes(names) {
  const chosen = state.axes.split(",").map(Number);
  const axes = chosen.length === 2 && chosen.every((axis) => axis in names) ? chosen : [0, 1];
  paintOnce("axes", [String(names), language()], () => {
    const menus = [0, 1].map(() => html("select", {}, ...names.map((name) => html("option", {}, name))));
    for (const menu of menus) menu.addEventListener("change", () => update({ axes: menus.map((menu) => menu.selectedIndex).join() }));
    const labels = menus.map((menu, axis) => html("label", { class: "check" }, say(axis ? "up" : "across"), menu));
    byId("axes").replaceChildren(...(names.length > 2 ? labels : []));
  });
  byId("axes").querySelectorAll("select").forEach((menu, axis) => (menu.selectedIndex = axes[axis]));
  return axes;
}

/** @param {Table} losing */
function showLosing(losing) {
  const { names, positions, numerals, sorted, complete } = losing;
  const rows = byId("rows");
  rows.replaceChildren(sideBySide(losing));
  // A lesson is about the digits of one number beside those of the others.
  const comparesDigits = state.step && numerals && names.length > 1;
  if (comparesDigits || rows.scrollWidth > rows.clientWidth) rows.replaceChildren(stacked(losing));
  const notes = [say(complete ? "rowCount" : "rowsCut", positions.length), positions.length > MOST_ROWS && say("rowsShown")];
  byId("tally").textContent = [...notes, say("conjecture")].filter(Boolean).join(" ");
  byId("sorted").checked = sorted;
  byId("sorted-label").hidden = names.length < 2;

  // A lone number is plotted against its row's number.
  const labels = names.length > 1 ? names : ["#", ...names];
  const points = names.length > 1 ? positions : positions.map(([number], index) => [index, number]);
  const [across, up] = showAxes(labels);
  const pairs = points.map((point) => [Number(point[across]), Number(point[up])]);
  // Rows come sorted by themselves only where the order of the heaps makes no difference.
  const mirrored = sorted && isSorted() === undefined && names.length === 2 ? pairs.map(([x, y]) => [y, x]) : [];
  plot.show({ across: labels[across], up: labels[up], points: [...pairs, ...mirrored], isSquare: names.length > 1 }, state.zoom);
}

/** @param {Values} answer */
function showValues(answer) {
  const { names, period } = answer;
  const wanted = Math.floor(Number(state.columns.normalize("NFKC")));
  const { element, isCut } = valueGrid(answer, wanted >= 1 ? wanted : usualWidth(answer));
  byId("rows").replaceChildren(element);
  byId("tally").textContent = [period ? read(period) : say("conjecture"), isCut && say("rowsShown")].filter(Boolean).join(" ");
  byId("columns").placeholder = String(usualWidth(answer));
  byId("columns-label").hidden = names.length > 1;

  showAxes([]);
  // Of more than two numbers, the plot shows the plane where the others are 0.
  const points = valueRows(answer).filter((row) => row.slice(0, -3).every((number) => number === 0)).map((row) => row.slice(-3));
  const [across, up] = names.length === 1 ? [names[0], "G"] : names.slice(-2);
  plot.show({ across, up, points, isSquare: names.length > 1 }, state.zoom);
  byId("key").hidden = names.length === 1;
  byId("key-top").textContent = String(points.reduce((top, point) => Math.max(top, point[2] ?? 0), 1));
}

/** @param {import("./quotient.js").Quotient} quotient */
function showQuotient(quotient) {
  byId("rows").replaceChildren(classTable(quotient));
  byId("tally").textContent = [say("classesHelp"), quotient.classes.length > MOST_ROWS && say("classesShown")].filter(Boolean).join(" ");
  byId("presentation").replaceChildren(...presentation(quotient));
  byId("quotient-certificate").hidden = quotient.certificate === null;
}

function paint() {
  const { heaps, max, table } = tabulating.value ?? {};
  for (const id of ["key", "sorted-label", "columns-label", "quotient-certificate"]) byId(id).hidden = true;
  byId("max").placeholder = max ?? "";
  byId("heaps").placeholder = String(heaps ?? "");
  byId("presentation").replaceChildren();
  if (table && "classes" in table) return showQuotient(table);
  if (table) return "values" in table ? showValues(table) : showLosing(table);
  byId("rows").replaceChildren();
  byId("tally").textContent = "";
  plot.show({ across: "", up: "", points: [], isSquare: true }, "");
}

/** The file is of what the controls say, so it waits for that table, and there is none after an error. */
function offerCsv() {
  if (!wantsCsv || tabulating.isRunning) return;
  wantsCsv = false;
  const table = tabulating.value?.table;
  if (table && "classes" in table) download("quotient.csv", "text/csv", classesCsv(table));
  else if (table) download(`${subject()}.csv`, "text/csv", "values" in table ? valuesCsv(table) : losingCsv(table, numeral()));
}

export const explore = {
  show() {
    tabulating.run([subject(), question()], tabulate);
    showProblem(tabulating);
    press("subjects", subject());
    press("numerals", numeral());
    // The box is for a system that has no button.
    if (all('[aria-pressed="true"]', byId("numerals")).length > 0 && !typed().numeral) setText(byId("numeral"), "");
    byId("numerals").hidden = byId("where-label").hidden = subject() !== "losing";
    byId("plot-card").hidden = byId("heaps-label").hidden = subject() === "quotient";
    byId("quotient-card").hidden = subject() !== "quotient";
    byId("explore").classList.toggle("stale", !tabulating.isDone || Object.keys(typed()).length > 0);
    if (tabulating.isRunning) return;
    paintOnce("table", [tabulating.value, state.columns, state.axes, state.step, language()], paint);
    plot.look(state.zoom);
    offerCsv();
  },
  leave() {
    wantsCsv = false;
    tabulating.leave();
  },
};

onPress("numerals", (numeral) => update({ ...typed(), numeral }));
onPress("subjects", (subject) => update({ ...typed(), subject }));
onSubmit("region", () => update(typed()));
byId("sorted").addEventListener("change", () => update({ ...typed(), sorted: byId("sorted").checked ? "1" : "0" }));
byId("zoom-in").addEventListener("click", () => plot.zoom(2));
byId("zoom-out").addEventListener("click", () => plot.zoom(0.5));
byId("zoom-reset").addEventListener("click", () => plot.zoom(0));
byId("quotient-certificate").addEventListener("click", () => {
  const table = tabulating.value?.table;
  if (table && "classes" in table && table.certificate) download("quotient.json", "application/json", table.certificate);
});
byId("csv").addEventListener("click", () => {
  wantsCsv = true;
  update(typed());
});
