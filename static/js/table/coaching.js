/** Help in a practice game: the hint button, and a first game's tips. */

import { all, byId } from "../dom.js";
import { gettext } from "../i18n.js";
import { recall, remember } from "../storage.js";
import { dismiss, notify } from "./notices.js";
import { page } from "./page.js";
import { isYourTurn } from "./protocol.js";

/** @import { Controls } from "./input/controls.js" */
/** @import { Pile, View } from "./protocol.js" */

const SHOWN_MS = 20_000;

/**
 * Each tip that fits the moment, the most pressing first.
 * @param {View} view
 * @returns {[string, string | false][]}
 */
function tipsFor(view) {
  const step = isYourTurn(view) && view.phase;
  return [
    [
      "close",
      view.close_with.length > 0 &&
        gettext("Your cards are melded! Press Close to end the round and score."),
    ],
    [
      "draw",
      step === "draw" &&
        gettext(
          "Collect three or more of one number, or of one suit in a row. To draw, tap a pile twice or drag its card to your hand.",
        ),
    ],
    [
      "discard",
      step === "discard" &&
        gettext(
          "Now drag a card that you do not need onto the discard pile. High cards cost the most.",
        ),
    ],
    [
      "joker",
      view.hand.includes(page.joker ?? "") &&
        gettext(
          "The ace of coins is the joker: it can be any card of a meld, but costs %(points)s if it is left over.",
          { points: page.jokerPoints },
        ),
    ],
    [
      "printed joker",
      view.hand.some((card) => card !== page.joker && page.jokers.includes(card)) &&
        gettext("A joker can be any card of a meld, but costs %(points)s if it is left over.", {
          points: page.jokerPoints,
        }),
    ],
    [
      "meld",
      view.melds.length > 0 &&
        gettext("You have a meld. Put its cards side by side, and a blue line marks it."),
    ],
  ];
}

/**
 * @param {View | null} before
 * @param {View} view
 */
export function coach(before, view) {
  byId("hint").hidden = !view.table.practice;
  byId("hint").toggleAttribute("disabled", !isYourTurn(view));
  if (view.step === before?.step) return;
  for (const hinted of all(document, ".hinted")) hinted.classList.remove("hinted");
  if (!view.table.practice) return;
  if (before && isYourTurn(before)) dismiss();
  const given = recall("tips given", /** @type {string[]} */ ([]));
  const [name, tip] = tipsFor(view).find(([each, text]) => text && !given.includes(each)) ?? [];
  if (!(name && tip && isYourTurn(view))) return;
  remember("tips given", [...given, name]);
  notify(tip, SHOWN_MS);
}

/**
 * @param {{seq: number, text: string, move: {pile: Pile | null, card: string | null}}} hint
 * @param {Controls} controls
 */
export function showHint({ seq, text, move }, controls) {
  if (seq < (controls.moves.view?.step ?? 0)) return;
  notify(text, SHOWN_MS);
  if (move.pile) byId(move.pile).classList.add("hinted");
  else controls.selectCard(controls.board.hand.keyOf(move.card));
}
