/** Makes a showdown fit its box without scrolling: smaller cards first, then one hand at a time. */

import { all, byId, make, picture } from "../../dom.js";
import { gettext } from "../../i18n.js";

// `showdown.css` says what each word does.
const ALL_OPEN = ["", "small", "small bare", "small bare tiny"];
const FOLDED = ["small folded", "small bare folded", "small bare tiny folded"];
const OWN_OPEN_TOO = FOLDED.map((words) => `${words} own`);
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
  const steps = openers.length ? [...ALL_OPEN.slice(0, -1), ...OWN_OPEN_TOO, ...FOLDED] : ALL_OPEN;
  for (const words of steps) {
    box.dataset.fit = words;
    const open = `[data-seat="${opened}"]${OWN_OPEN_TOO.includes(words) ? ", .hand--yours" : ""}`;
    for (const button of openers) button.ariaExpanded = String(button.closest(open) !== null);
    const isTooWide = all(box, ".hand").some((hand) => hand.scrollWidth > hand.clientWidth);
    if (box.scrollHeight <= box.clientHeight && !isTooWide) return;
  }
}

new ResizeObserver(fit).observe(byId("felt"));
