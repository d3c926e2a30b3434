/** The player's settings for the table, kept in this browser. */

import { all } from "../dom.js";
import { recall, remember } from "../storage.js";

const DEFAULTS = { sound: true, doubleTap: true, largeCards: false, chat: true, letterKeys: true };

/** @param {keyof typeof DEFAULTS} name */
export function prefers(name) {
  return recall(name, DEFAULTS[name]);
}

export function bindPreferences() {
  function apply() {
    document.body.classList.toggle("large-cards", prefers("largeCards"));
    document.body.classList.toggle("chat-off", !prefers("chat"));
  }
  for (const box of /** @type {HTMLInputElement[]} */ (all(document, "input[data-preference]"))) {
    const name = /** @type {keyof typeof DEFAULTS} */ (box.dataset.preference);
    box.checked = prefers(name);
    box.addEventListener("change", () => {
      remember(name, box.checked);
      apply();
    });
  }
  apply();
}
