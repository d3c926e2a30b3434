/**
 * Twins have one name, and the server never says which is which. So that each keeps its own place
 * in the hand, this browser gives every card a key: its name, with a mark if that is taken.
 */

const MARK = "+";

/** @param {string} key */
export function nameOf(key) {
  return key.replace(MARK, "");
}

/**
 * The cards that remain when one is taken away for each of the others.
 * @template Card
 * @param {Card[]} cards
 * @param {Card[]} others
 */
export function without(cards, others) {
  return others.reduce(
    (rest, card) => (rest.includes(card) ? rest.toSpliced(rest.indexOf(card), 1) : rest),
    cards,
  );
}

/**
 * A key for each name. A card that is held already keeps its own.
 * @param {string[]} names
 * @param {string[]} held keys; of two twins, the first is the one to stay
 */
export function keysFor(names, held) {
  /** @type {string[]} */
  const keys = [];
  for (const name of names) {
    const fitting = [...held.filter((key) => nameOf(key) === name), name, name + MARK];
    keys.push(fitting.find((key) => !keys.includes(key)) ?? name);
  }
  return keys;
}
