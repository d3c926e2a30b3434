/** Lays out every hand of a round, so that it can be seen where the points came from. */

import { make } from "../../dom.js";
import { gettext, signed } from "../../i18n.js";
import { cardPicture } from "../board/cards.js";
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
 * @param {Result} result
 * @param {View} view
 * @param {(seat: number) => Child} standing what to say beside a player's name
 */
export function showdown(result, view, standing = () => null) {
  const count = result.players.length;
  const seats = result.players.map((_, index) => (index + (result.closer ?? 0)) % count);
  const hands = seats.map((seat) => {
    const hand = result.players[seat];
    if (!hand) return null;
    const name = make("bdi", "hand__name", view.seats[seat].name);
    const head = make("div", "hand__head", name, standing(seat), ...sum(hand));
    /** @type {HTMLElement[]} */
    const groups = hand.melds.map((meld, index) => meldGroup(meld, { seat, index }, result, view));
    if (hand.left.length) groups.push(leftGroup(hand));
    const element = make("li", "hand", head, make("div", "hand__groups", ...groups));
    element.classList.toggle("hand--yours", seat === view.you);
    if (!groups.length) element.append(make("p", "", gettext("Every card was laid off.")));
    return element;
  });
  return make("ul", "showdown", ...hands);
}

/**
 * @param {string} kind
 * @param {string} caption
 * @param {HTMLElement[]} cards
 */
function group(kind, caption, ...cards) {
  const row = make("div", "group__cards", ...cards);
  return make("figure", `group group--${kind}`, row, make("figcaption", "", caption));
}

/**
 * A meld, and beside it the cards that others laid off on it.
 * @param {string[]} meld
 * @param {{seat: number, index: number}} place
 * @param {Result} result
 * @param {View} view
 */
function meldGroup(meld, place, result, view) {
  const joined = result.players.map((hand, seat) => {
    const cards = hand?.laid_off.filter(
      (_, index) =>
        hand.laid_on[index].seat === place.seat && hand.laid_on[index].meld === place.index,
    );
    if (!cards?.length) return null;
    const laidOff = group("laid-off", `+ ${view.seats[seat].name}`, ...cards.map(cardPicture));
    laidOff.ariaLabel = gettext("Laid off by %(name)s", { name: view.seats[seat].name });
    laidOff.title = laidOff.ariaLabel;
    return laidOff;
  });
  const caption = result.chinchon && place.seat === result.closer ? "Chinchón" : gettext("Meld");
  return make("div", "meld", group("meld", caption, ...meld.map(cardPicture)), ...joined);
}

/** @param {ScoredHand} hand */
function leftGroup(hand) {
  const costs = hand.left_points.join(" + ");
  const caption = gettext("Left: %(points)s", { points: costs });
  return group("left", caption, ...hand.left.map(cardPicture));
}

/** @param {ScoredHand} hand */
function sum(hand) {
  const left = hand.points - hand.bonus;
  const reasons = [
    hand.bonus ? gettext("%(points)s for closing", { points: signed(hand.bonus) }) : "",
    hand.bonus && left ? `+ ${left}` : "",
    hand.laid_off.length ? gettext("laid off: %(count)s", { count: hand.laid_off.length }) : "",
  ];
  const points = make(
    "b",
    "hand__points",
    hand.points > 0 ? `+${hand.points}` : signed(hand.points),
  );
  return [make("small", "hand__reasons", reasons.join(" ").trim()), points];
}
