// The tables of the Explore view, on the page and as CSV.

import { html, range } from "./dom.js";

/** @typedef {import("./api.js").Table} Table */
/** @typedef {import("./api.js").Values} Values */

export const MOST_ROWS = 300;
const MOST_COLUMNS = 100;
const MOST_CELLS = 6000;

/** @param {string[]} header @param {HTMLElement[][][]} groups Rows that are shaded together. */
export function table(header, groups) {
  const head = html("thead", {}, html("tr", {}, ...header.map((name) => html("th", { scope: "col" }, name))));
  const rows = groups.flatMap((group, index) => group.map((cells) => html("tr", { class: index % 2 === 1 && "shaded" }, ...cells)));
  return html("table", {}, head, html("tbody", {}, ...rows));
}

/** Zeros are faint, so that the pattern of the other digits stands out. @param {string} numeral */
function digits(numeral) {
  const runs = numeral.match(/\(\d+\)|0+|[^0(]+/g) ?? [];
  return html("td", { class: "digits" }, ...runs.map((run) => html(run.startsWith("0") ? "span" : "b", {}, run)));
}

/** A row for each position. @param {Table} losing */
export function sideBySide({ names, positions, numerals }) {
  const rows = positions.slice(0, MOST_ROWS).map((position, index) => [
    html("th", { scope: "row" }, String(index)),
    ...position.map((number) => html("td", {}, number)),
    ...(numerals?.[index].map(digits) ?? []),
  ]);
  return table(["#", ...names, ...(numerals ? names : [])], rows.map((row) => [row]));
}

/** A row for each number, so that long numerals fit and their places line up. @param {Table} losing */
export function stacked({ names, positions, numerals }) {
  const groups = positions.slice(0, MOST_ROWS).map((position, index) =>
    position.map((number, axis) => [
      ...(axis === 0 ? [html("th", { scope: "rowgroup", rowspan: position.length }, String(index))] : []),
      html("th", { scope: "row" }, names[axis]),
      html("td", {}, number),
      ...(numerals ? [digits(numerals[index][axis])] : []),
    ]),
  );
  const element = table([], groups);
  element.className = "stacked";
  return element;
}

/** Each position that exists, followed by its value. @param {Values} answer */
export function valueRows({ names, values, max }) {
  const side = Number(max) + 1;
  const position = (/** @type {number} */ index) => names.map((_, axis) => Math.floor(index / side ** (names.length - 1 - axis)) % side);
  return values.flatMap((value, index) => (value === null ? [] : [[...position(index), Number(value)]]));
}

/** Whole periods fill a row, so that they line up. @param {Values} answer */
export function usualWidth({ period_length }) {
  const period = Number(period_length ?? 10);
  return period > MOST_COLUMNS ? 10 : period * Math.max(1, Math.round(10 / period));
}

/** @param {Values} answer @param {number} wanted The width for single heaps. */
export function valueGrid({ names, values, max }, wanted) {
  const side = Number(max) + 1;
  const width = names.length === 1 ? Math.min(wanted, MOST_COLUMNS) : side;
  const columns = range(Math.min(width, MOST_COLUMNS));
  const lines = range(Math.min(MOST_ROWS, Math.floor(MOST_CELLS / columns.length), Math.ceil(values.length / width)));
  const cell = (/** @type {string | null | undefined} */ value) => html("td", { class: value === "0" && "zero" }, value === null ? "–" : (value ?? ""));
  const slower = names.slice(0, -1);
  const heading = (/** @type {number} */ line) =>
    names.length === 1 ? String(line * width) : slower.map((_, axis) => Math.floor(line / side ** (slower.length - 1 - axis)) % side).join(" ");
  const rows = lines.map((line) => [html("th", { scope: "row" }, heading(line)), ...columns.map((column) => cell(values[line * width + column]))]);
  const corner = names.length === 1 ? names[0] : `${slower.join(" ")} \\ ${names.at(-1)}`;
  return { element: table([corner, ...columns.map(String)], rows.map((row) => [row])), isCut: lines.length * columns.length < values.length };
}

/** Cells are digits, classes, or names that the rule language allows, so none needs quoting or can be a formula. @param {unknown[][]} rows */
export function csv(rows) {
  return rows.map((row) => `${row.join(",")}\n`).join("");
}

/** @param {Table} losing @param {string} numeral */
export function losingCsv({ names, positions, numerals }, numeral) {
  const system = numeral.normalize("NFKC").trim().replace(/\s*:\s*/, "").replace(/[^\p{L}\p{N}]+/gu, "_");
  const header = [...names, ...(numerals ? names.map((name) => `${name}_${system}`) : [])];
  return csv([header, ...positions.map((position, index) => [...position, ...(numerals?.[index] ?? [])])]);
}

/** @param {Values} answer */
export function valuesCsv(answer) {
  return csv([[...answer.names, "grundy"], ...valueRows(answer)]);
}
