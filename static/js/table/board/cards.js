/** A card's picture and name. */

import { make, picture } from "../../dom.js";
import { page } from "../page.js";

/** A card whose face is not known. */
export const BACK = "back";

/** @param {string} card */
export function cardName(card) {
  return page.cardNames[card];
}

/** @param {string} card */
export function cardFace(card) {
  return picture("deck", card === page.joker ? "card-joker" : `card-${card}`, "face");
}

/**
 * A card that is only looked at.
 * @param {string} card
 */
export function cardPicture(card) {
  const element = make("span", "card", cardFace(card));
  if (card !== BACK) {
    element.dataset.card = card;
    element.setAttribute("role", "img");
    element.setAttribute("aria-label", cardName(card));
  }
  return element;
}
