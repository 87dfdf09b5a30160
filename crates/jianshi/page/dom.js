// Builds elements. Text is only ever added as text, never parsed as markup.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes Those that are false or undefined are left out.
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** An element of the page, typed as a control since most are. @param {string} id */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** @param {string} selector @param {ParentNode} within */
export function all(selector, within = document) {
  return /** @type {HTMLInputElement[]} */ ([...within.querySelectorAll(selector)]);
}

/** 0, 1, …, count − 1. @param {number} count */
export function range(count) {
  return Array.from({ length: count }, (_, index) => index);
}

/** Marks which button of a switch is on. @param {string} id @param {string} value */
export function press(id, value) {
  for (const button of all("button", byId(id))) button.setAttribute("aria-pressed", String(button.value === value));
}

/** @param {string} id @param {(value: string) => void} choose */
export function onPress(id, choose) {
  for (const button of all("button", byId(id))) button.addEventListener("click", () => choose(button.value));
}

/** @param {string} id @param {() => void} act */
export function onSubmit(id, act) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

/**
 * A click, but not the second of a double click, which may land on what the first has put there.
 * @param {HTMLElement} button
 * @param {() => void} act
 */
export function onSingleClick(button, act) {
  button.addEventListener("click", (event) => (event.detail > 1 ? event.preventDefault() : act()));
}

/** Sets a box's text, unless it has that already: setting it would move the caret. @param {HTMLInputElement} box @param {string} text */
export function setText(box, text) {
  if (box.value !== text) box.value = text;
}

/** @type {Map<string, unknown[]>} */
const painted = new Map();

/**
 * Paints a part of the page only when what it shows has changed, so that its focus, marks and scrolling stay.
 * @param {string} part
 * @param {unknown[]} sources They are compared by identity.
 * @param {() => void} paint
 */
export function paintOnce(part, sources, paint) {
  if (painted.get(part)?.every((source, index) => source === sources[index])) return;
  painted.set(part, sources);
  paint();
}

/** @param {string} name @param {string} type @param {string} text */
export function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
