/** Lays out every hand of a round, so that it can be seen where the points came from. */

import { make } from "../../dom.js";
import { gettext, signed } from "../../i18n.js";
import { cardName, cardPicture } from "../board/cards.js";
import { isYou } from "../page.js";

/** @import { Child } from "../../dom.js" */
/** @import { Result, ScoredHand, View } from "../protocol.js" */

/**
 * @param {Result} result
 * @param {View} view
 */
export function resultHeadline(result, view) {
  if (result.closer === null) return gettext("Nobody closed, so the hands count as they stand.");
  if (isYou(view, result.closer))
    return result.chinchon ? gettext("You have a Chinchón!") : gettext("You close.");
  const values = { name: view.seats[result.closer].name };
  return result.chinchon
    ? gettext("%(name)s has a Chinchón!", values)
    : gettext("%(name)s closes.", values);
}

/**
 * What is said of a player beside their round: after the name, and at the row's end.
 * @typedef {{notes?: Child, total?: Child}} Standing
 */

/**
 * The seats that have a hand, the closer's first.
 * @param {Result | null} result
 */
export function inTurnOrder(result) {
  if (!result) return [];
  const { players, closer } = result;
  const seats = players.map((_, index) => (index + (closer ?? 0)) % players.length);
  return seats.filter((seat) => players[seat]);
}

/**
 * @param {Result | null} result
 * @param {View} view
 * @param {number[]} seats
 * @param {(seat: number) => Standing} standing
 */
export function showdown(result, view, seats = inTurnOrder(result), standing = () => ({})) {
  const rows = seats.map((seat) => {
    const hand = result?.players[seat];
    const { notes, total } = standing(seat);
    const name = wrappingName(view.seats[seat].name);
    const who = make("div", "hand__who", name, notes, hand && reasons(hand));
    const head = make("div", "hand__head", who, hand && points(hand), total);
    const isChinchon = Boolean(result?.chinchon && seat === result.closer);
    const row = make("li", "hand", head, hand && groups(hand, seat, view, isChinchon));
    row.classList.toggle("hand--yours", seat === view.you);
    row.dataset.seat = String(seat);
    return row;
  });
  return make("ul", "showdown", ...rows);
}

/**
 * @param {ScoredHand} hand
 * @param {number} seat
 * @param {View} view
 * @param {boolean} isChinchon
 */
function groups(hand, seat, view, isChinchon) {
  const melds = hand.grown.map((meld) => {
    const cards = meld.map((each) =>
      each.seat === seat ? cardPicture(each.card) : laidOn(each.card, view.seats[each.seat].name),
    );
    return group("meld", isChinchon ? "Chinchón" : gettext("Meld"), cards);
  });
  const costs = gettext("Left: %(points)s", { points: hand.left_points.join(" + ") });
  return make(
    "div",
    "hand__groups",
    ...melds,
    group("laid-off", gettext("Laid off"), hand.laid_off.map(cardPicture)),
    group("left", costs.replace(" ", "\u00a0"), hand.left.map(cardPicture)),
  );
}

/**
 * @param {string} kind
 * @param {string} caption
 * @param {HTMLElement[]} cards
 */
function group(kind, caption, cards) {
  const row = make("div", "group__cards", ...cards);
  const figure = make("figure", `group group--${kind}`, row, make("figcaption", "", caption));
  return cards.length > 0 && figure;
}

/**
 * Another player's card in a meld.
 * @param {string} card
 * @param {string} name
 */
function laidOn(card, name) {
  const picture = cardPicture(card);
  picture.classList.add("card--laid-on");
  picture.title = gettext("Laid off by %(name)s", { name });
  picture.ariaLabel = `${cardName(card)}. ${picture.title}`;
  return picture;
}

/** @param {ScoredHand} hand */
function reasons({ bonus, points }) {
  const closing = gettext("%(points)s for closing", { points: signed(bonus) });
  const left = points - bonus;
  return bonus !== 0 && make("small", "hand__reasons", left ? `${closing} + ${left}` : closing);
}

/** @param {ScoredHand} hand */
function points({ points }) {
  return make("b", "hand__points", points > 0 ? `+${points}` : signed(points));
}

/**
 * A name that, if it must, breaks between its words.
 * @param {string} name
 */
export function wrappingName(name) {
  const words = name.split(/(?<=_)/).flatMap((word) => [word, make("wbr", "")]);
  return make("bdi", "hand__name", ...words);
}
