// The misère quotient in the Explore view: each heap's class and genus, and the monoid that they lie in.

import { Refusal } from "./api.js";
import { html } from "./dom.js";
import { csv, MOST_ROWS, table } from "./tables.js";
import { read, say } from "./words.js";

/** @typedef {import("./api.js").Genus} Genus */
/** @typedef {import("./api.js").Quotient & {genus: (Genus | null)[]}} Quotient */

/** A wild genus needs a search, which is quick for heaps up to this. */
const LAST_GENUS = 30;
const MOST_LISTED = 200;

/**
 * @param {import("./api.js").Ask} ask
 * @param {Record<string, unknown>} keys
 * @returns {Promise<Quotient>}
 */
export async function askQuotient(ask, keys) {
  const quotient = await ask("quotient", keys);
  try {
    const { genus } = await ask("genus", { ...keys, max: String(Math.min(quotient.classes.length - 1, LAST_GENUS)) });
    return { ...quotient, genus };
  } catch (error) {
    if (error instanceof Refusal && error.kind === "undecided") return { ...quotient, genus: [] };
    throw error;
  }
}

/** A product such as `ab^2`, with its powers raised. @param {string} name */
function product(name) {
  return name.split(/\^(\d+)/).map((piece, index) => (index % 2 === 1 ? html("sup", {}, piece) : piece));
}

/** @param {Genus | null | undefined} genus */
function genusCell(genus) {
  if (!genus) return html("td", {});
  return html("td", {}, genus.grundy, html("sup", {}, genus.misere.join(genus.misere.some((value) => value.length > 1) ? "," : "")));
}

/** @param {Quotient} quotient */
export function classTable({ classes, genus, losing_classes }) {
  const losing = new Set(losing_classes);
  const rows = classes.slice(0, MOST_ROWS).map((name, heap) => [
    html("th", { scope: "row" }, String(heap)),
    html("td", { class: name !== null && losing.has(name) && "zero" }, ...product(name ?? "–")),
    genusCell(genus[heap]),
  ]);
  return table([say("heapColumn"), say("classColumn"), say("genusColumn")], rows.map((row) => [row]));
}

/** @param {Quotient} quotient */
export function presentation({ summary, generators, relations, losing_classes }) {
  /** @param {import("./words.js").Word} heading @param {string[]} items */
  const section = (heading, items) => {
    const shown = items.slice(0, MOST_LISTED).flatMap((item, index) => [index > 0 ? ", " : "", html("span", {}, ...product(item))]);
    return [html("h3", {}, say(heading, items.length)), html("p", {}, ...shown, items.length > MOST_LISTED ? ", …" : "")];
  };
  return [
    html("p", {}, read(summary)),
    ...section("generators", generators),
    ...section("losingClasses", losing_classes),
    ...section("relations", relations.map((pair) => pair.join(" = "))),
  ];
}

/** @param {Quotient} quotient */
export function classesCsv({ classes, genus }) {
  const row = (/** @type {string} */ name, /** @type {number} */ heap) => [heap, name, genus[heap]?.grundy ?? "", genus[heap]?.misere.join(" ") ?? ""];
  return csv([["n", "class", "grundy", "misere"], ...classes.flatMap((name, heap) => (name === null ? [] : [row(name, heap)]))]);
}
