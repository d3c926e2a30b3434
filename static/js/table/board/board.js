/** Draws a view on the felt, and moves the cards from where the last one had them. */

import { all, byId, setText } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { BACK } from "./cards.js";
import { FLIGHT_MS, fly, spotOf } from "./flights.js";
import { Hand } from "./hand.js";
import { shownLayout } from "./marks.js";
import { sorted } from "./order.js";
import { Piles } from "./piles.js";
import { seatSpot, showSeats } from "./seats.js";
import { nameOf, without } from "./twins.js";

/** @import { Spot } from "./flights.js" */
/** @import { SeenMove, View } from "../protocol.js" */

const DEAL_STAGGER_MS = 70;

export function clearHint() {
  for (const hinted of all(document, ".hinted")) hinted.classList.remove("hinted");
}

export class Board {
  hand = new Hand();
  piles = new Piles();
  /** @type {View | null} */
  #shown = null;
  /** @type {Spot | null} where the player dropped the card that they are drawing */
  droppedAt = null;

  /** @param {{view: View}} state compared with what the felt shows, which may be a pending move */
  show = ({ view }) => {
    const before = this.#shown;
    this.#shown = view;
    byId("felt").dataset.phase = view.phase;
    byId("felt").classList.toggle("felt--watched", view.you === null);
    byId("felt").dataset.seq = String(view.seq);
    showSeats(view);
    this.piles.show(view);
    setText(byId("points"), String(shownLayout(view).points));
    byId("tools").hidden = !view.hand.length;
    const number = view.table.rounds ? `${view.round}/${view.table.rounds}` : view.round;
    setText(byId("round"), view.round ? gettext("Round %(number)s", { number }) : "");

    const isFresh = before ? view.seq === before.seq + 1 || !view.moves.length : view.seq === 1;
    if (before?.round === view.round && before.you === view.you) this.#showMoves(before, view);
    else this.#showDeal(view, isFresh);
  };

  /** @param {{view: View}} state */
  arrangeByMelds = ({ view }) => this.hand.arrange(sorted(view, "melds"));

  /**
   * @param {View} view
   * @param {boolean} isFresh false when the page opens on a round that is under way
   */
  #showDeal(view, isFresh) {
    const stock = spotOf(byId("stock"));
    this.hand.show(view, (index) =>
      isFresh ? { from: stock, delay: 1 + index * DEAL_STAGGER_MS } : null,
    );
    view.seats.forEach((seat, number) => {
      for (let index = 0; isFresh && number !== view.you && index < seat.cards; index++) {
        fly(BACK, stock, seatSpot(number), (index + 0.5) * DEAL_STAGGER_MS);
      }
    });
  }

  /**
   * @param {View} before
   * @param {View} view
   */
  #showMoves(before, view) {
    const discard = spotOf(byId("discard"));
    for (const card of this.hand.leaving(view.hand)) {
      if (nameOf(card) === view.discard) this.piles.receive(view.discard, this.hand.spotOf(card));
      else if (card !== BACK) this.piles.receive(BACK, this.hand.spotOf(card));
    }
    const isFromDiscards = without(view.hand, before.hand).includes(before.discard ?? "");
    const from = this.droppedAt ?? (isFromDiscards ? discard : spotOf(byId("stock")));
    this.droppedAt = null;
    this.hand.show(view, () => ({ from, delay: 0 }));

    // After a long absence, only the last turn is animated.
    const theirs = view.moves.filter((move) => move.seq > before.seq && move.seat !== view.you);
    for (const [index, move] of theirs.slice(-2).entries()) this.#animate(move, index * FLIGHT_MS);
  }

  /**
   * @param {SeenMove} move
   * @param {number} delay
   */
  #animate(move, delay) {
    const seat = seatSpot(move.seat);
    if (move.pile) fly(move.card ?? BACK, spotOf(byId(move.pile)), seat, delay);
    else if (move.card) this.piles.receive(move.card, seat, delay);
    else if (move.type === "close") this.piles.receive(BACK, seat, delay);
  }
}
