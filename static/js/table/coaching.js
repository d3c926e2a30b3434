/** Help for a learner: the tips of a first game, and a practice game's hint button. */

import { byId, make, targetOf } from "../dom.js";
import { gettext } from "../i18n.js";
import { recall, remember } from "../storage.js";
import { clearHint } from "./board/board.js";
import { cardCorner } from "./board/cards.js";
import { dismiss, notify } from "./notices.js";
import { page } from "./page.js";
import { prefer, prefers } from "./preferences.js";
import { isYourTurn } from "./protocol.js";

/** @import { Controls } from "./input/controls.js" */
/** @import { Pile, State, View } from "./protocol.js" */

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
          "Collect three or more of one number, or of one suit in a row. First tap a pile, to draw a card.",
        ),
    ],
    [
      "discard",
      step === "discard" &&
        gettext(
          "Now tap a card that you do not need, and discard it. Those with a red edge cost points.",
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
      view.melds.length > 0 && gettext("The blue line marks a meld. Its cards cost no points."),
    ],
  ];
}

/** @param {State} state */
export function showCoaching({ view, before }) {
  byId("hint").hidden = !view.table.hints;
  byId("hint").toggleAttribute("disabled", !isYourTurn(view));
  if (view.step === before?.step) return;
  clearHint();
  if (!(view.table.practice || page.isNewPlayer)) return;
  offerLargeCards(view);
  if (before && isYourTurn(before)) dismiss();
  const given = recall("tips given", /** @type {string[]} */ ([]));
  const [name, tip] = tipsFor(view).find(([each, text]) => text && !given.includes(each)) ?? [];
  if (!(name && tip && isYourTurn(view))) return;
  remember("tips given", [...given, name]);
  notify(tip, SHOWN_MS);
}

/**
 * Through the first round, until it is answered.
 * @param {View} view
 */
function offerLargeCards(view) {
  const isPlaying = view.round === 1 && view.turn !== null && view.hand.length > 0;
  const isOpen = !(recall("large cards offered", false) || prefers("largeCards"));
  byId("large-offer").hidden = !(isPlaying && isOpen && page.isNewPlayer);
  byId("large-offer").onclick = (event) => {
    const answer = targetOf(event, "button");
    if (!answer) return;
    remember("large cards offered", true);
    byId("large-offer").hidden = true;
    if (answer.id === "large-yes") prefer("largeCards", true);
  };
}

/**
 * @param {{
 *   seq: number, advice: string, facts: {text: string, cards: string[]}[],
 *   move: {pile: Pile | null, card: string | null}
 * }} hint
 * @param {Controls} controls
 */
export function showHint({ seq, advice, facts, move }, controls) {
  if (seq < (controls.moves.view?.step ?? 0)) return;
  const reasons = facts.flatMap(({ text, cards }, index) => [
    ` ${text} `,
    make("span", "hint__cards", ...cards.map(cardCorner)),
    cards.length && index < facts.length - 1 ? "." : "",
  ]);
  notify(make("span", "hint", make("b", "", advice), ...reasons), SHOWN_MS);
  // On a phone, the button of a chosen card or pile would take the sentence's place.
  controls.selectCard(null);
  const { hand } = controls.board;
  const key = hand.keyOf(move.card);
  (key ? hand.button(key) : byId(move.pile ?? "stock")).classList.add("hinted");
}
