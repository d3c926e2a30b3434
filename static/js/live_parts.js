/**
 * Keeping the parts of a page up to date, without polling.
 *
 * A part names its address in `data-source`. It is loaded again when a nudge names a topic that is in
 * `data-follows`, on the part or inside it, and when a `data-stale-in` inside it runs out. With
 * `data-pause`, shared topics load it at most once in so many seconds.
 */

import { all } from "./dom.js";
import { load } from "./fragments.js";

const MOST_TOPICS = 300;
const SHORTEST_PAUSE_SECONDS = 0.5;
const RETRY_SECONDS = 5;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** @type {WeakMap<HTMLElement, {at: number, timer: number}>} */
const planned = new WeakMap();
/** @type {WeakMap<HTMLElement, number>} */
const loadedAt = new WeakMap();
/** @type {Set<HTMLElement>} */
const waitingToBeSeen = new Set();

const parts = () => all(document, "[data-source][data-follows]");

/** @param {string} topic the user's own have plain names */
const isShared = (topic) => topic.includes(".");

/** @param {HTMLElement} part */
function topicsOf(part) {
  return [part, ...all(part, "[data-follows]")].flatMap(
    ({ dataset }) => dataset.follows?.match(/\S+/g) ?? [],
  );
}

/** Those that the page's socket must ask for. */
export function sharedTopics() {
  return [...new Set(parts().flatMap(topicsOf).filter(isShared))].slice(0, MOST_TOPICS);
}

/** @param {string[]} topics */
export function hear(topics) {
  for (const part of parts()) {
    const heard = topicsOf(part).filter((topic) => topics.includes(topic));
    if (!heard.every(isShared)) refresh(part);
    else if (heard.length) refreshAfterPause(part);
  }
}

/** For when nudges may have been missed. */
export function refreshAll() {
  for (const part of parts()) {
    if (topicsOf(part).every(isShared)) refreshAfterPause(part);
    else refresh(part);
  }
}

/** @param {HTMLElement} part */
function refresh(part) {
  clearTimeout(planned.get(part)?.timer);
  planned.delete(part);
  loadedAt.set(part, performance.now());
  const { source, shows } = part.dataset;
  const isInUse = !part.closest("dialog:not([open])") && (shows ?? source) === source;
  if (source && isInUse) load(part);
}

/** @param {HTMLElement} part */
function refreshAfterPause(part) {
  const pause = Number((all(part, "[data-pause]")[0] ?? part).dataset.pause ?? 0);
  if (pause && document.hidden) return void waitingToBeSeen.add(part);
  const since = (performance.now() - (loadedAt.get(part) ?? Number.NEGATIVE_INFINITY)) / 1000;
  // At a random moment, or all who follow a busy topic would ask at once.
  plan(part, Math.max(Math.max(pause, SHORTEST_PAUSE_SECONDS) - since, Math.random() * pause));
}

/** @param {HTMLElement} part */
function refreshWhenStale(part) {
  const times = all(part, "[data-stale-in]").map(({ dataset }) => Number(dataset.staleIn));
  if (times.length) plan(part, Math.max(1, Math.min(...times)));
}

/**
 * Unless it is planned for sooner already.
 * @param {HTMLElement} part
 * @param {number} seconds
 */
function plan(part, seconds) {
  const ms = Math.min(1000 * seconds, LONGEST_TIMER_MS);
  const before = planned.get(part);
  if (before && before.at <= performance.now() + ms) return;
  clearTimeout(before?.timer);
  planned.set(part, { at: performance.now() + ms, timer: setTimeout(refresh, ms, part) });
}

export function keepLive() {
  parts().forEach(refreshWhenStale);
  /** @param {Event} event */
  const partOf = ({ target }) => parts().find((part) => part === target);
  document.addEventListener("swapped", (event) => {
    const part = partOf(event);
    if (part) refreshWhenStale(part);
  });
  document.addEventListener("load-failed", (event) => {
    const part = partOf(event);
    if (part) plan(part, RETRY_SECONDS * (1 + Math.random()));
  });
  document.addEventListener("visibilitychange", () => {
    waitingToBeSeen.forEach(refresh);
    waitingToBeSeen.clear();
  });
}
