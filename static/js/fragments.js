/** Loading parts of a page as HTML from the server, which has escaped the text in them. */

import { Idiomorph } from "../vendor/idiomorph/idiomorph.js";
import { all, setText } from "./dom.js";
import { gettext } from "./i18n.js";
import { showTimes } from "./times.js";

/** @type {WeakMap<HTMLElement, symbol>} */
const latest = new WeakMap();
/** @type {WeakSet<HTMLElement>} */
const showingAnother = new WeakSet();

const TYPED_IN = "textarea, select, option, input:not([type=hidden], [readonly])";
const KEEPING_WHAT_THE_READER_DID = {
  // A form that shows an error was drawn for what was typed, which the new part knows nothing of.
  beforeNodeMorphed: (/** @type {Node} */ old) =>
    !(old instanceof Element && old.matches("form:has([aria-invalid]), .says")),
  beforeAttributeUpdated: (/** @type {string} */ name, /** @type {Element} */ element) =>
    !(["value", "checked", "selected"].includes(name) && element.matches(TYPED_IN)) &&
    !(name === "open" && element.matches("details")) &&
    name !== "aria-pressed",
};

const heading = () => document.querySelector("h1")?.textContent?.trim() ?? "";

/**
 * Changes the holder in place, so that the focus and what is being typed stay.
 * @param {HTMLElement} holder
 * @param {string} html
 */
export function swap(holder, html) {
  const headed = heading();
  Idiomorph.morph(holder, html, {
    morphStyle: "innerHTML",
    // Not always, or a focused button would keep its old label.
    ignoreActiveValue: document.activeElement?.matches(TYPED_IN),
    callbacks: KEEPING_WHAT_THE_READER_DID,
  });
  showTimes(holder);
  // For a name that also stands outside the part, as in a heading or the menu.
  for (const { dataset } of all(holder, "[data-renames]")) {
    for (const place of all(document, `[data-name-of=${dataset.renames}]`))
      setText(place, dataset.name ?? "");
  }
  if (headed && headed !== heading()) document.title = document.title.replace(headed, heading);
  holder.dispatchEvent(new Event("swapped", { bubbles: true }));
}

/**
 * @param {HTMLElement} holder
 * @param {string} address
 */
export async function load(holder, address = holder.dataset.source ?? "") {
  const request = Symbol();
  latest.set(holder, request);
  if (address !== (holder.dataset.shows ?? address)) showingAnother.add(holder);
  holder.dataset.shows = address;
  // A refusal then comes as JSON, and not as a message on whatever page is opened next.
  const headers = { Accept: "application/json, text/html;q=0.9" };
  const response = await fetch(address, { headers }).catch(() => null);
  const html = response?.ok && !response.redirected ? await response.text() : null;
  if (latest.get(holder) !== request) return;
  // Nothing that was typed into another address's part belongs to this one.
  if (showingAnother.delete(holder)) holder.replaceChildren();
  if (html !== null) return swap(holder, html);
  if (!holder.children.length && holder.closest("dialog"))
    holder.textContent = gettext("This could not be loaded. Try again.");
  if (!response || response.status >= 500)
    holder.dispatchEvent(new Event("load-failed", { bubbles: true }));
}
