/** Finding and making elements. Text only ever goes in as text. */

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {Node | string | null | undefined | false} Child */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** @param {string} id */
export function dialogById(id) {
  return /** @type {HTMLDialogElement} */ (byId(id));
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function all(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * The nearest element around an event's target that fits the selector.
 * @param {Event} event
 * @param {string} selector
 */
export function targetOf(event, selector) {
  const found = event.target instanceof Element ? event.target.closest(selector) : null;
  return /** @type {HTMLElement | null} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * Leaves unchanged text alone, so that a screen reader does not repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Leaves an unchanged attribute alone: setting it would restyle the page in the middle of a drag.
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
export function makeSvg(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/**
 * A picture from one of the sprites that the page names.
 * @param {string} sprite
 * @param {string} symbol
 * @param {string} className
 */
export function picture(sprite, symbol, className) {
  const svg = makeSvg("svg", { class: className, "aria-hidden": "true" });
  svg.append(makeSvg("use", { href: `${document.body.dataset[sprite]}#${symbol}` }));
  return svg;
}

/**
 * What the server put in the page with `json_script`.
 * @param {string} id
 */
export function pageData(id) {
  return JSON.parse(byId(id).textContent ?? "");
}

/** @param {Element} list */
export function scrollToEnd(list) {
  list.scrollTop = list.scrollHeight;
}

/**
 * Follows a list's end through a change, unless the reader has scrolled back.
 * @param {Element} list
 * @param {() => void} change
 */
export function followingEnd(list, change) {
  const isAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
  change();
  if (isAtEnd) scrollToEnd(list);
}
