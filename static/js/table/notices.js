/** Short messages over the table, and sentences for a screen reader. */

import { byId, make } from "../dom.js";

const SPOKEN_KEPT = 12;
let timer = 0;

/**
 * @param {string} sentence
 * @param {number} ms how long it stays
 */
export function notify(sentence, ms = 2500) {
  byId("notice").textContent = sentence;
  clearTimeout(timer);
  timer = setTimeout(dismiss, ms);
}

export function dismiss() {
  byId("notice").replaceChildren();
}

/** @param {string} sentence */
export function speak(sentence) {
  const log = byId("spoken");
  log.append(make("p", "", sentence));
  if (log.children.length > SPOKEN_KEPT) log.firstElementChild?.remove();
}
