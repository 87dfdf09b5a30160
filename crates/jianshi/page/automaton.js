// Draws an automaton, with its states in columns by their distance from the start.

import { svg } from "./dom.js";

/** @typedef {import("./api.js").Automaton} Automaton */
/** @typedef {[number, number]} Point */

const RADIUS = 19;
const MOST_STATES = 24;
const MOST_TRANSITIONS = 120;

/** @param {Automaton} automaton @returns {Map<number, Point>} */
function layout({ start, transitions }) {
  const [columns, seen] = [[[start]], new Set([start])];
  for (const column of columns) {
    const next = new Set(transitions.filter(([from, , to]) => column.includes(from) && !seen.has(to)).map(([, , to]) => to));
    next.forEach((state) => seen.add(state));
    if (next.size > 0) columns.push([...next]);
  }
  /** @type {(column: number[], across: number) => [number, Point][]} */
  const place = (column, across) => column.map((state, index) => [state, [140 * across, 130 * (index - (column.length - 1) / 2)]]);
  return new Map(columns.flatMap(place));
}

/** The point `distance` from `from` towards `to`. @param {Point} from @param {Point} to @param {number} distance @returns {Point} */
function towards([x, y], [toX, toY], distance) {
  const share = distance / Math.hypot(toX - x, toY - y);
  return [x + (toX - x) * share, y + (toY - y) * share];
}

/**
 * An arrow bends to its left, so that two opposite ones stay apart, and far enough to miss other states.
 * @param {Point} from @param {Point} to @param {Point[]} states
 * @returns {{path: string, middle: Point}}
 */
function arrow(from, to, states) {
  const [[x, y], [dx, dy]] = [from, [to[0] - from[0], to[1] - from[1]]];
  if (from === to) return { path: `M${x - 10} ${y - 16}C${x - 34} ${y - 64} ${x + 34} ${y - 64} ${x + 11} ${y - 18}`, middle: [x, y - 62] };
  const length = Math.hypot(dx, dy);
  /** @type {(share: number, bend: number) => Point} */
  const along = (share, bend) => {
    const aside = (2 * share * (1 - share) * bend) / length;
    return [x + dx * share + dy * aside, y + dy * share - dx * aside];
  };
  const others = states.filter((state) => state !== from && state !== to);
  const isClear = (/** @type {number} */ bend) =>
    [2, 3, 4, 5, 6, 7, 8].map((tenth) => along(tenth / 10, bend)).every(([x, y]) => others.every((state) => Math.hypot(state[0] - x, state[1] - y) > 2 * RADIUS));
  const bend = [36, 70, 110, 160, 220, 300].find(isClear) ?? 110;
  const control = along(0.5, 2 * bend);
  return { path: `M${towards(from, control, RADIUS)}Q${control} ${towards(to, control, RADIUS + 2)}`, middle: along(0.42, bend) };
}

/** The drawing, or nothing if it could not be read. @param {Automaton} automaton @param {string} title */
export function drawAutomaton(automaton, title) {
  const { accepting, transitions, start } = automaton;
  if (transitions.length > MOST_TRANSITIONS) return undefined;
  const places = layout(automaton);
  if (places.size > MOST_STATES) return undefined;
  const at = (/** @type {number} */ state) => places.get(state) ?? [0, 0];
  const between = transitions.some(([, digits]) => digits.some((digit) => digit > 9)) ? "·" : "";
  const [paths, labels, points] = /** @type {[Element[], Element[], Point[]]} */ ([[], [], [...places.values()]]);
  for (const from of places.keys()) {
    for (const to of places.keys()) {
      const letters = transitions.filter((edge) => edge[0] === from && edge[2] === to).map(([, digits]) => digits.join(between));
      if (letters.length === 0) continue;
      const { path, middle } = arrow(at(from), at(to), [...places.values()]);
      const text = letters.join(" ");
      paths.push(svg("path", { d: path, "marker-end": "url(#tip)" }));
      labels.push(svg("text", { x: middle[0], y: middle[1], class: "letters" }, text));
      points.push([middle[0] - 4 * text.length + 40, middle[1]], [middle[0] + 4 * text.length - 20, middle[1]]);
    }
  }
  const circles = [...places].map(([state, [cx, cy]]) => {
    const accepts = accepting.includes(state);
    const rings = (accepts ? [RADIUS, RADIUS - 4] : [RADIUS]).map((r) => svg("circle", { cx, cy, r }));
    return svg("g", { class: accepts ? "state accepting" : "state" }, ...rings, svg("text", { x: cx, y: cy }, String(state)));
  });
  const entry = svg("path", { d: `M${at(start)[0] - 56} 0h${54 - RADIUS}`, "marker-end": "url(#tip)" });
  const tip = svg("marker", { id: "tip", viewBox: "0 0 10 10", refX: 9, refY: 5, markerWidth: 7, markerHeight: 7, orient: "auto" }, svg("polygon", { points: "0,0 10,5 0,10" }));
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs) - 60, Math.min(...ys) - 32];
  const [width, height] = [Math.max(...xs) + 40 - left, Math.max(...ys) + 32 - top];
  const drawing = svg("svg", { viewBox: [left, top, width, height].join(" "), role: "img", "aria-label": title }, tip, entry, ...paths, ...circles, ...labels);
  // It shrinks to fit only while it stays readable, and then scrolls.
  Object.assign(drawing.style, { minWidth: `${0.62 * width}px`, maxWidth: `${1.35 * width}px` });
  return drawing;
}
