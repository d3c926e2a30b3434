/** Which cards of the hand get a blue line, and which cost points. The server says what melds. */

import { nameOf, without } from "./twins.js";

/** @import { Layout, View } from "../protocol.js" */

/** @typedef {{first: number, size: number}} Stretch */

/**
 * The layout that the hand shows: the one that closes, if there is one.
 * @param {View} view
 * @returns {Layout & {points: number}}
 */
export function shownLayout(view) {
  return view.closing_layout ?? { ...view.layout, points: view.points };
}

/**
 * A melded card that lies apart from its meld gets a line of its own.
 * @param {string[]} keys in the hand's order
 * @param {string[][]} melds every group that is one
 * @param {Layout} layout
 */
export function marksFor(keys, melds, layout) {
  const names = keys.map(nameOf);
  const laid = meldsSideBySide(names, layout.melds);
  const others = meldsSideBySide(names, melds);
  const lines = covered(others).length > covered(laid).length ? others : laid;
  const places = [...names.keys()];
  const loose = without(places, covered(lines));
  // Of two twins, the one under a line is the melded one.
  const costing = pick([...loose, ...covered(lines)], layout.left, names);
  const apart = without(loose, costing).filter((place) =>
    layout.melds.flat().includes(names[place]),
  );
  return { lines, apart, costing };
}

/** @param {Stretch[]} stretches */
function covered(stretches) {
  return stretches.flatMap(({ first, size }) => Array.from({ length: size }, (_, n) => first + n));
}

/**
 * For each wanted name, the first of the places that has it.
 * @param {number[]} places
 * @param {string[]} wanted
 * @param {string[]} names
 */
function pick(places, wanted, names) {
  /** @type {number[]} */
  const picked = [];
  for (const name of wanted) {
    const place = places.find((each) => names[each] === name && !picked.includes(each));
    if (place !== undefined) picked.push(place);
  }
  return picked;
}

/**
 * The stretches of neighbouring cards that are among the melds, covering as many as can be.
 * @param {string[]} order
 * @param {string[][]} melds
 * @param {number} start
 * @returns {Stretch[]}
 */
function meldsSideBySide(order, melds, start = 0) {
  if (start >= order.length) return [];
  const choices = melds
    .filter((meld) => !without(meld, order.slice(start, start + meld.length)).length)
    .map(({ length: size }) => [
      { first: start, size },
      ...meldsSideBySide(order, melds, start + size),
    ]);
  /** @param {Stretch[]} stretches */
  const worth = (stretches) => stretches.reduce((sum, { size }) => sum + 10 * size - 1, 0);
  choices.push(meldsSideBySide(order, melds, start + 1));
  return choices.reduce((best, choice) => (worth(choice) > worth(best) ? choice : best));
}
