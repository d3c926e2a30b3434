/** The player's settings for the table, kept in this browser. */

import { all } from "../dom.js";
import { recall, remember } from "../storage.js";

const DEFAULTS = {
  sound: true,
  vibrate: true,
  turnInTitle: true,
  stayAwake: true,
  keepArranged: true,
  doubleTap: true,
  largeCards: false,
  chat: true,
  seekers: true,
  letterKeys: true,
};

/** @typedef {keyof typeof DEFAULTS} Preference */

const boxes = /** @type {HTMLInputElement[]} */ (all(document, "input[data-preference]"));
/** @param {HTMLElement} box */
const nameOf = (box) => /** @type {Preference} */ (box.dataset.preference);

/** @param {Preference} name */
export function prefers(name) {
  return recall(name, DEFAULTS[name]);
}

/**
 * @param {Preference} name
 * @param {boolean} isOn
 */
export function prefer(name, isOn) {
  remember(name, isOn);
  apply();
}

export function bindPreferences() {
  // Somebody who has played in this browser before is used to arranging their own hand.
  const tables = recall("tables", /** @type {{order?: object}[]} */ ([]));
  remember("keepArranged", recall("keepArranged", !tables.some((table) => table.order)));
  for (const box of boxes) box.addEventListener("change", () => prefer(nameOf(box), box.checked));
  const offered = { vibrate: "vibrate" in navigator, stayAwake: "wakeLock" in navigator };
  for (const [name, isOffered] of Object.entries(offered)) {
    for (const label of all(document, `label:has([data-preference=${name}])`))
      label.hidden = !isOffered;
  }
  apply();
}

function apply() {
  for (const box of boxes) box.checked = prefers(nameOf(box));
  document.body.classList.toggle("large-cards", prefers("largeCards"));
  document.body.classList.toggle("chat-off", !prefers("chat"));
  document.body.classList.toggle("keeps-arranged", prefers("keepArranged"));
  dispatchEvent(new Event("preferred"));
}
