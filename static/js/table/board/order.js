/** The order of the hand. It stays in this browser, so nobody else can learn from it. */

/** @import { View } from "../protocol.js" */

/** @typedef {"suit" | "rank" | "melds"} Sorting */

/** @param {string} card */
const rank = (card) => Number.parseInt(card, 10);
/** @param {string} card */
const suit = (card) => "oceb".indexOf(card.slice(-1));

/**
 * The hand's cards in the known order, and new ones after them.
 * @param {string[]} hand
 * @param {string[]} order
 */
export function inOrder(hand, order) {
  return [...new Set([...order.filter((card) => hand.includes(card)), ...hand])];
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
  if (by === "melds") return [...view.layout.melds.flat(), ...view.layout.left];
  if (by === "rank") return byRank(view.hand);
  return view.hand.toSorted((one, other) => suit(one) - suit(other) || rank(one) - rank(other));
}

/** @param {string[]} cards */
export function byRank(cards) {
  return cards.toSorted((one, other) => rank(one) - rank(other) || suit(one) - suit(other));
}

/**
 * The stretches of neighbouring cards that the server lists as melds, covering as many as can be.
 * @param {string[]} order
 * @param {string[][]} melds
 * @param {number} start
 * @returns {{first: number, size: number}[]}
 */
export function meldsSideBySide(order, melds, start = 0) {
  if (start >= order.length) return [];
  const choices = melds
    .filter((meld) => meld.every((card) => order.slice(start, start + meld.length).includes(card)))
    .map(({ length: size }) => [
      { first: start, size },
      ...meldsSideBySide(order, melds, start + size),
    ]);
  /** @param {{size: number}[]} stretches */
  const worth = (stretches) => stretches.reduce((sum, { size }) => sum + 10 * size - 1, 0);
  choices.push(meldsSideBySide(order, melds, start + 1));
  return choices.reduce((best, choice) => (worth(choice) > worth(best) ? choice : best));
}
