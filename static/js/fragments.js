/**
 * Loading parts of a page as HTML from the server, which has escaped the text in them.
 *
 * A holder names its address in `data-source`. With `data-live` it is read again on every nudge
 * from the server, and with `data-every` also after that many seconds, until it holds an element
 * with `data-final`.
 */

import { all } from "./dom.js";
import { gettext } from "./i18n.js";
import { showTimes } from "./times.js";

/** @type {WeakMap<HTMLElement, {request: symbol, html: string}>} */
const latest = new WeakMap();

/**
 * Keeps the keyboard's place and what is being typed, in elements that keep their id.
 * @param {HTMLElement} holder
 * @param {string} html
 */
export function swap(holder, html) {
  const focused = holder.contains(document.activeElement) ? document.activeElement : null;
  holder.innerHTML = html;
  showTimes(holder);
  holder.dispatchEvent(new Event("swapped", { bubbles: true }));
  const [twin] = focused?.id ? all(holder, `#${CSS.escape(focused.id)}`) : [];
  if (twin instanceof HTMLInputElement && focused instanceof HTMLInputElement && !twin.readOnly) {
    twin.value = focused.value;
  }
  twin?.focus();
}

/**
 * @param {HTMLElement} holder
 * @param {string} address
 */
export async function load(holder, address = holder.dataset.source ?? "") {
  const isNew = address !== holder.dataset.shows;
  const request = Symbol();
  const shown = isNew ? "" : (latest.get(holder)?.html ?? "");
  latest.set(holder, { request, html: shown });
  holder.dataset.shows = address;
  // A refusal then comes as JSON, and not as a message on whatever page is opened next.
  const headers = { Accept: "application/json, text/html;q=0.9" };
  const response = await fetch(address, { headers }).catch(() => null);
  const html = response?.ok && !response.redirected ? await response.text() : null;
  if (latest.get(holder)?.request !== request) return;
  if (html === null) {
    if (isNew && holder.closest("dialog")) {
      holder.textContent = gettext("This could not be loaded. Try again.");
    }
    return;
  }
  const content = comparable(html);
  latest.set(holder, { request, html: content });
  if (isNew || content !== shown) swap(holder, html);
}

/**
 * Drawing an unchanged part again would lose a tap that has just begun on it.
 * @param {string} html
 */
function comparable(html) {
  const parsed = Object.assign(document.createElement("template"), { innerHTML: html });
  // These differ every time.
  for (const field of all(parsed.content, "[name=csrfmiddlewaretoken], [name=once]"))
    field.remove();
  return parsed.innerHTML.trim();
}

/** @param {HTMLElement} holder */
function refresh(holder) {
  const { source, shows } = holder.dataset;
  const isInUse = !holder.closest("dialog:not([open])") && (shows ?? source) === source;
  if (source && isInUse && !holder.querySelector("[data-final]")) load(holder);
}

/** Called before any other script changes what the server wrote. */
export function keepLive() {
  for (const holder of all(document, "[data-live]:not(:empty)")) {
    holder.dataset.shows = holder.dataset.source;
    latest.set(holder, { request: Symbol(), html: comparable(holder.innerHTML) });
  }
  addEventListener("nudge", () => all(document, "[data-live]").forEach(refresh));
  for (const holder of all(document, "[data-every]")) {
    setInterval(() => document.hidden || refresh(holder), Number(holder.dataset.every) * 1000);
  }
}
