// A text box that can underline a place. A copy of the text lies behind it, and carries the mark.

import { html } from "./dom.js";

/**
 * @param {HTMLElement & {value: string}} box
 * @param {{start?: number, end?: number}} [place] Counted in characters. With none, the mark is cleared.
 */
export function underline(box, place) {
  const characters = [...box.value, "\n"];
  const { start = characters.length, end = start } = place ?? {};
  const marked = characters.slice(start, end).join("").replace(/^\n$/, "");
  // Something that is missing has no width, so the mark stands just after the text.
  const mark = place?.start === undefined ? "" : html("mark", { class: !marked && "gap" }, marked);
  box.previousElementSibling?.replaceChildren(characters.slice(0, start).join(""), mark, characters.slice(start + [...marked].length).join(""));
  box.setAttribute("aria-invalid", String(place !== undefined));
}
