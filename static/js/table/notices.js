/**
 * Messages to the player, and sentences for a screen reader.
 *
 * A message covers nothing. During play it takes the prompt's place. When that is out of sight,
 * or the message is one that stays, it goes into the strip above the table. If the strip is too
 * small for all of it, its earlier parts are folded into a dialog.
 */

import { all, byId, dialogById, fill, make } from "../dom.js";
import { gettext } from "../i18n.js";

const SPOKEN_KEPT = 12;
const PAGE_MESSAGES_MS = 8000;
const SMALLEST_PILE_PX = 44;
const more = make("button", "notice__link", gettext("More…"));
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
  more.addEventListener("click", () => {
    fill(byId("whole-notice-text"), ...lasting.map((part) => make("p", "", copyOf(part))));
    dialogById("whole-notice").showModal();
  });
  for (const type of ["resize", "preferred"]) addEventListener(type, fold);
  const covers = new MutationObserver(() => {
    place();
    fold();
  });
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
  fold();
}

/** Hides parts from the first on, until the rest can be read and the piles can be used. */
function fold() {
  const strip = byId("strip");
  const fits = () =>
    strip.scrollHeight <= strip.clientHeight && byId("stock").offsetWidth >= SMALLEST_PILE_PX;
  more.remove();
  for (const part of lasting) part.hidden = false;
  for (const part of lasting.slice(0, -1)) {
    if (fits()) return;
    part.hidden = true;
    byId("notice").append(more);
  }
}

/** @param {HTMLElement} part */
function copyOf(part) {
  return Object.assign(part.cloneNode(true), { hidden: false });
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
