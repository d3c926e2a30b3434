/** The order of the hand. It stays in this browser, so nobody else can learn from it. */

import { shownLayout } from "./marks.js";
import { nameOf, without } from "./twins.js";

/** @import { View } from "../protocol.js" */

/** @typedef {"suit" | "rank" | "melds"} Sorting */

const AFTER_THE_KING = 12;

/** @param {string} card */
const rank = (card) => Number.parseInt(card, 10) + (card.endsWith("j") ? AFTER_THE_KING : 0);
/** @param {string} card */
const suit = (card) => "ocebj".indexOf(card.slice(-1));

/**
 * The hand's cards in the known order, and new ones after them.
 * @param {string[]} hand keys
 * @param {string[]} order keys, or plain names
 */
export function inOrder(hand, order) {
  const unlisted = without(hand, order);
  /** @type {string[]} */
  const placed = [];
  for (const card of order) {
    const fitting = [card, ...unlisted.filter((key) => nameOf(key) === nameOf(card))];
    placed.push(
      ...fitting.filter((key) => hand.includes(key) && !placed.includes(key)).slice(0, 1),
    );
  }
  return [...placed, ...without(hand, placed)];
}

/**
 * @param {string[]} order
 * @param {string} card
 * @param {number} index
 */
export function withCardAt(order, card, index) {
  return order.filter((other) => other !== card).toSpliced(index, 0, card);
}

/**
 * @param {View} view
 * @param {Sorting} by
 */
export function sorted(view, by) {
  if (by === "melds") return [...shownLayout(view).melds.flat(), ...shownLayout(view).left];
  if (by === "rank") return byRank(view.hand);
  return view.hand.toSorted((one, other) => suit(one) - suit(other) || rank(one) - rank(other));
}

/** @param {string[]} cards */
export function byRank(cards) {
  return cards.toSorted((one, other) => rank(one) - rank(other) || suit(one) - suit(other));
}
