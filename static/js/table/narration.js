/** Says in words what changed between two views. */

import { gettext } from "../i18n.js";
import { cardName } from "./board/cards.js";
import { without } from "./board/twins.js";
import { speak } from "./notices.js";
import { removalText } from "./removals.js";

/** @import { SeenMove, State, View } from "./protocol.js" */

/** @param {State} state */
export function narrate({ view, before }) {
  const news = view.moves.filter((move) => move.seq > (before?.seq ?? 0));
  const [drawn] = without(view.hand, before?.hand ?? []);
  if (view.round && view.round !== before?.round) {
    const cards = view.hand.map(cardName).join(", ");
    speak(gettext("Round %(number)s", { number: view.round }));
    if (cards) speak(gettext("Your hand: %(cards)s.", { cards }));
  }
  for (const move of before ? news : []) speak(sentenceFor(move, view, drawn));
}

/**
 * @param {SeenMove} move
 * @param {View} view
 * @param {string} [drawn]
 */
export function sentenceFor(move, view, drawn) {
  const isYours = move.seat === view.you;
  const seen = move.card ?? (isYours && move.type === "draw" ? drawn : null);
  const values = { name: view.seats[move.seat].name, card: seen ? cardName(seen) : "" };
  switch (move.type) {
    case "draw":
      if (!seen) return gettext("%(name)s draws from the stock.", values);
      return isYours
        ? gettext("You draw %(card)s.", values)
        : gettext("%(name)s takes %(card)s.", values);
    case "discard":
      return isYours
        ? gettext("You discard %(card)s.", values)
        : gettext("%(name)s discards %(card)s.", values);
    case "close":
      return isYours ? gettext("You close.") : gettext("%(name)s closes.", values);
    case "resign":
      if (removalText(view.seats[move.seat], false))
        return removalText(view.seats[move.seat], false);
      return view.seats[move.seat].left_behind
        ? gettext("The game goes on without %(name)s.", values)
        : gettext("%(name)s resigns.", values);
    case "forfeit":
      return gettext("%(name)s has missed too many turns and is out.", values);
  }
}
