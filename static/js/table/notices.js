/**
 * Messages to the player, and sentences for a screen reader.
 *
 * A message covers nothing. During play it takes the prompt's place. When that is out of sight,
 * or the message is one that stays, it goes into the strip above the table.
 */

import { all, byId, fill, make } from "../dom.js";

const SPOKEN_KEPT = 12;
const PAGE_MESSAGES_MS = 8000;
let timer = 0;
/** @type {string | HTMLElement} */
let passing = "";
/** @type {HTMLElement[]} */
let lasting = [];

export function bindNotices() {
  byId("dismiss").addEventListener("click", () => {
    lasting = [];
    dismiss();
  });
  const covers = new MutationObserver(place);
  covers.observe(byId("play"), { attributeFilter: ["inert"] });
  covers.observe(byId("game"), { attributeFilter: ["data-panel"] });
  for (const messages of all(document, ".strip .messages")) {
    messages.addEventListener("click", () => messages.remove());
    setTimeout(() => messages.remove(), PAGE_MESSAGES_MS);
  }
}

/**
 * @param {string | HTMLElement} sentence
 * @param {number} ms how long it stays
 */
export function notify(sentence, ms = 2500) {
  passing = sentence;
  show();
  clearTimeout(timer);
  timer = setTimeout(dismiss, ms);
}

export function dismiss() {
  passing = "";
  show();
}

/** @param {HTMLElement[]} parts that stay until they are replaced or put aside */
export function showLasting(parts) {
  lasting = parts;
  show();
}

function show() {
  place();
  fill(byId("notice"), ...lasting.flatMap((part) => [part, " "]), passing);
}

function place() {
  const isCovered = byId("play").inert || byId("panel-shade").offsetWidth > 0;
  const box = byId("notice-box");
  if (lasting.length || isCovered) {
    if (box.parentElement !== byId("notice-strip")) byId("notice-strip").append(box);
  } else if (box.nextElementSibling !== byId("confirm")) byId("confirm").before(box);
}

/** @param {string} sentence */
export function speak(sentence) {
  const log = byId("spoken");
  log.append(make("p", "", sentence));
  if (log.children.length > SPOKEN_KEPT) log.firstElementChild?.remove();
}
