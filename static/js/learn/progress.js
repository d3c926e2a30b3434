/** How far this browser has come in the guided game. */

import { recall, remember } from "../storage.js";

/** @param {number} last the number of the last step */
export function savedStep(last = Infinity) {
  const step = recall("guided game step", 0);
  return Number.isInteger(step) && step >= 0 && step <= last ? step : 0;
}

/** @param {number} step */
export function saveStep(step) {
  remember("guided game step", step);
}

export function hasFinished() {
  return recall("guided game finished", false);
}

export function noteFinished() {
  remember("guided game finished", true);
}
