// Draws an automaton, as the engine has laid it out.

import { svg } from "./dom.js";

/** @typedef {import("./api.js").Point} Point */
/** @typedef {import("./api.js").Arrow} Arrow */

/** These agree with the room that the layout leaves. */
const RADIUS = 19;
const LINE_HEIGHT = 17;
/** The length of the arrow into the start. */
const ENTRY = 26;
const MARGIN = 8;

/** The point `distance` from `from` towards `to`. @param {Point} from @param {Point} to @param {number} distance @returns {Point} */
function towards([x, y], [toX, toY], distance) {
  const share = distance / Math.hypot(toX - x, toY - y);
  return [x + (toX - x) * share, y + (toY - y) * share];
}

/** A smooth curve from rim to rim, by way of the layout's points. @param {Point} from @param {Point[]} through @param {Point} to */
function curve(from, through, to) {
  const pieces = through.map((point, index) => {
    const next = through[index + 1];
    return `Q${point} ${next ? [(point[0] + next[0]) / 2, (point[1] + next[1]) / 2] : towards(to, point, RADIUS + 1)}`;
  });
  return `M${towards(from, through[0], RADIUS)}${pieces.join("")}`;
}

/** @param {Point} state */
function loop([x, y]) {
  return `M${x + 17} ${y - 9}C${x + 56} ${y - 26} ${x + 56} ${y + 26} ${x + 18} ${y + 9}`;
}

/** @param {Arrow["label"]} label */
function letters({ at: [x, y], size: [width, height], lines }) {
  const top = y - height / 2;
  const texts = lines.map((line, index) => svg("text", { x, y: top + (index + 0.5) * LINE_HEIGHT }, line));
  return svg("g", { class: "letters" }, svg("rect", { x: x - width / 2, y: top, width, height, rx: 4 }), ...texts);
}

/** The corners of everything that is drawn. @param {import("./api.js").Drawing} drawing @returns {Point[]} */
function corners({ states, arrows }) {
  /** @type {(at: Point, size: Point) => Point[]} */
  const box = ([x, y], [width, height]) => [[x - width / 2, y - height / 2], [x + width / 2, y + height / 2]];
  return [
    ...states.flatMap(({ at }, state) => box(at, [2 * (RADIUS + (state === 0 ? ENTRY : 0)), 2 * RADIUS])),
    ...arrows.flatMap(({ through, label }) => [...through, ...box(label.at, label.size)]),
  ];
}

/** @param {import("./api.js").Drawing} drawing @param {string} title */
export function drawAutomaton(drawing, title) {
  const { states, arrows } = drawing;
  const arrow = (/** @type {string} */ d) => svg("path", { d, "marker-end": "url(#tip)" });
  const paths = arrows.map(({ from, to, through }) => arrow(from === to ? loop(states[from].at) : curve(states[from].at, through, states[to].at)));
  const entry = arrow(`M${states[0].at[0] - RADIUS - ENTRY} ${states[0].at[1]}h${ENTRY - 1}`);
  const circles = states.map(({ at: [cx, cy], accepts }, state) => {
    const rings = (accepts ? [RADIUS, RADIUS - 4] : [RADIUS]).map((r) => svg("circle", { cx, cy, r }));
    return svg("g", { class: accepts ? "state accepting" : "state" }, ...rings, svg("text", { x: cx, y: cy }, String(state)));
  });
  const tipShape = { id: "tip", viewBox: "0 0 10 10", refX: 9, refY: 5, markerWidth: 7, markerHeight: 7, orient: "auto" };
  const tip = svg("marker", tipShape, svg("polygon", { points: "0,0 10,5 0,10" }));

  const [xs, ys] = [0, 1].map((axis) => corners(drawing).map((point) => point[axis]));
  const left = Math.min(...xs) - MARGIN;
  const top = Math.min(...ys) - MARGIN;
  const width = Math.max(...xs) + MARGIN - left;
  const height = Math.max(...ys) + MARGIN - top;
  const frame = { viewBox: [left, top, width, height].join(" "), role: "img", "aria-label": title };
  const picture = svg("svg", frame, tip, entry, ...paths, ...circles, ...arrows.map(({ label }) => letters(label)));
  // It shrinks to fit only while it stays readable, and then scrolls.
  Object.assign(picture.style, { minWidth: `${0.62 * width}px`, maxWidth: `${1.15 * width}px` });
  return picture;
}
