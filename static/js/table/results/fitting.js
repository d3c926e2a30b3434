/** Makes a showdown fit its box without scrolling: smaller cards first, then one hand at a time. */

import { all, byId, make, picture } from "../../dom.js";
import { gettext } from "../../i18n.js";

// `showdown.css` says what each word does.
const ALL_OPEN = ["", "small", "small bare", "small bare tiny"];
const FOLDED = ["small folded", "small bare folded", "small bare tiny folded"];
const MOST_NEVER_FOLDED = 4;

const box = byId("outcome-hands");
/** @type {string | undefined} the seat whose hand shows while the others are folded */
let opened;

/**
 * @param {HTMLElement} showdown
 * @param {number | null} first the seat to open, for a new result
 */
export function showFitted(showdown, first) {
  if (first !== null) opened = String(first);
  const focused = document.activeElement
    ?.closest("#outcome-hands .hand")
    ?.getAttribute("data-seat");
  const hands = all(showdown, ".hand:has(.hand__groups)");
  for (const hand of hands.length > MOST_NEVER_FOLDED ? hands : []) addOpener(hand);
  box.replaceChildren(showdown);
  fit();
  all(box, `[data-seat="${focused}"] .hand__opener`)[0]?.focus();
}

/** @param {HTMLElement} hand */
function addOpener(hand) {
  const button = make("button", "hand__opener", picture("icons", "next", "icon"));
  const name = all(hand, ".hand__name")[0].textContent ?? "";
  button.ariaLabel = gettext("The hand of %(name)s", { name });
  button.addEventListener("click", () => {
    opened = hand.dataset.seat;
    fit();
  });
  all(hand, ".hand__head")[0].append(button);
}

function fit() {
  const openers = all(box, ".hand__opener");
  /** @param {string} hands a selector */
  const open = (hands) => {
    for (const button of openers) button.ariaExpanded = String(button.closest(hands) !== null);
  };
  const chosen = `[data-seat="${opened}"]`;
  open(`${chosen}, .hand--yours`);
  const steps = openers.length ? [...ALL_OPEN.slice(0, -1), ...FOLDED] : ALL_OPEN;
  if (steps.some(fitsAs) || !openers.length) return;
  // There is no room for one's own hand as well.
  open(chosen);
  FOLDED.some(fitsAs);
}

/**
 * Takes a step, and says whether it is enough.
 * @param {string} words
 */
function fitsAs(words) {
  box.dataset.fit = words;
  const isTooWide = all(box, ".hand").some((hand) => hand.scrollWidth > hand.clientWidth);
  return box.scrollHeight <= box.clientHeight && !isTooWide;
}

new ResizeObserver(fit).observe(byId("felt"));
