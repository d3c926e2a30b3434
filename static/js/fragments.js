/** Parts of a page that the server renders, and so escapes, for us. */

import { all } from "./dom.js";
import { gettext } from "./i18n.js";

/**
 * Keeps the keyboard's place, if an element of the same id is still there.
 * @param {HTMLElement} holder
 * @param {string} html
 */
export function swap(holder, html) {
  const focused = holder.contains(document.activeElement) ? document.activeElement?.id : "";
  holder.innerHTML = html;
  if (focused) all(holder, `#${CSS.escape(focused)}`)[0]?.focus();
}

/**
 * @param {HTMLElement} holder
 * @param {string} address
 */
export async function load(holder, address) {
  const response = await fetch(address).catch(() => null);
  if (response?.ok) swap(holder, await response.text());
  else holder.textContent = gettext("This could not be loaded. Try again.");
}
