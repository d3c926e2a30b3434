/** A card's picture and name. */

import { make, makeSvg, picture } from "../../dom.js";
import { page } from "../page.js";

/** A card whose face is not known. */
export const BACK = "back";

/** @param {string} card */
export function cardName(card) {
  return page.cardNames[card];
}

/**
 * @param {string} card
 * @param {string} window the part of the card that shows
 */
export function cardFace(card, window = "0 0 200 310") {
  const face = picture("deck", card === page.joker ? "card-joker" : `card-${card}`, "face");
  face.setAttribute("viewBox", window);
  for (const [name, value] of Object.entries({ width: "200", height: "310" }))
    face.firstElementChild?.setAttribute(name, value);
  if (card !== BACK && !page.jokers.includes(card)) face.append(largeIndex(card));
  return face;
}

/**
 * It covers the printed one on large cards, and is all that a card's corner shows.
 * @param {string} card
 */
function largeIndex(card) {
  const [rank, suit] = [card.slice(0, -1), card.slice(-1)];
  const { deck } = document.body.dataset;
  const digits = [...rank].map((digit, place) => {
    const [middle, width] = rank.length > 1 ? [19 + 31 * place, 1.2] : [35, 1.4];
    const transform = `translate(${middle} 12) scale(${width} 1.4)`;
    return makeSvg("use", { href: `${deck}#digit-${digit}`, transform });
  });
  const index = makeSvg("g", { class: `face__index face__index--${suit}` });
  index.append(
    makeSvg("rect", { x: "2", y: "2", width: "68", height: "132", rx: "12" }),
    ...digits,
    makeSvg("use", { href: `${deck}#suit-${suit}`, x: "10", y: "77", width: "50", height: "50" }),
  );
  return index;
}

/**
 * A card that is only looked at.
 * @param {string} card
 */
export function cardPicture(card) {
  return labelled(make("span", "card", cardFace(card)), card);
}

/**
 * Only the corner, which can be read at the height of a line or two.
 * @param {string} card
 */
export function cardCorner(card) {
  return labelled(make("span", "corner", cardFace(card, "0 0 70 134")), card);
}

/**
 * @param {HTMLElement} element
 * @param {string} card
 */
function labelled(element, card) {
  if (card !== BACK) {
    element.dataset.card = card;
    element.role = "img";
    element.ariaLabel = cardName(card);
  }
  return element;
}
