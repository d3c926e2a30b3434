/** Dates in the reader's time zone, and countdowns, in what the server has rendered. */

import { all, setText } from "./dom.js";

// Plain English would put the month first.
const LOCALE = document.documentElement.lang.replace(/^en$/, "en-GB");
const DAY = /** @type {const} */ ({ day: "numeric", month: "short", year: "numeric" });
const TIME = /** @type {const} */ ({ hour: "2-digit", minute: "2-digit" });

/** @type {WeakMap<HTMLElement, number>} */
const ticking = new WeakMap();

/** @param {number} seconds */
export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {string} moment in ISO form */
export function dayOf(moment) {
  return new Date(moment).toLocaleString(LOCALE, DAY);
}

/** @param {ParentNode} part of the page that has just been put in */
export function showTimes(part) {
  for (const time of all(part, "time[data-local]")) {
    const moment = new Date(time.getAttribute("datetime") ?? "");
    setText(time, moment.toLocaleString(LOCALE, time.dataset.local ? { ...DAY, ...TIME } : DAY));
  }
  for (const countdown of all(part, "[data-seconds-left]")) {
    countDown(countdown, performance.now() + 1000 * Number(countdown.dataset.secondsLeft));
  }
}

/**
 * @param {HTMLElement} element
 * @param {number} endsAt
 */
function countDown(element, endsAt) {
  clearTimeout(ticking.get(element));
  // A part that is loaded again may use the element for something else.
  if (!element.dataset.secondsLeft) return;
  const seconds = Math.max(0, Math.round((endsAt - performance.now()) / 1000));
  setText(element, minutesAndSeconds(seconds));
  if (seconds && element.isConnected)
    ticking.set(element, setTimeout(countDown, 500, element, endsAt));
}
