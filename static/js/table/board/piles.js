/** Draws the stock and the discard pile. */

import { byId, fill, setText } from "../../dom.js";
import { gettext, ngettext } from "../../i18n.js";
import { BACK, cardName, cardPicture } from "./cards.js";
import { fly, spotOf } from "./flights.js";

/** @import { Spot } from "./flights.js" */
/** @import { Pile, View } from "../protocol.js" */

export class Piles {
  /** @type {(string | null)[]} the discard pile's two top cards */
  #discards = [];
  /** @type {string | null} a card that is in the air, on its way here or away */
  #inFlight = null;
  /** @type {string | null | undefined} */
  #drawn = null;

  /** @param {View} view */
  show(view) {
    const isClosed = view.result !== null && view.result.closer !== null;
    this.#discards = isClosed ? [BACK, view.discard] : [view.discard, view.discard_below];
    this.#drawDiscards();
    if (!byId("stock").firstChild) fill(byId("stock"), cardPicture(BACK));
    byId("stock").classList.toggle("pile--empty", !view.stock);
    setText(byId("stock-state"), ngettext("%(count)s card", "%(count)s cards", view.stock));
    setText(byId("discard-state"), view.discard ? cardName(view.discard) : gettext("empty"));
  }

  /** @param {Pile | null} selected */
  select(selected) {
    for (const pile of ["stock", "discard"]) {
      byId(pile).classList.toggle("pile--selected", pile === selected);
      byId(pile).ariaCurrent = pile === selected ? "true" : null;
    }
  }

  /** @param {string | null} card the top discard, while it is dragged */
  lift(card) {
    this.#inFlight = card;
    this.#drawDiscards();
  }

  /**
   * @param {string} card
   * @param {Spot} from
   * @param {number} delay
   */
  async receive(card, from, delay = 0) {
    this.lift(card);
    await fly(card, from, spotOf(byId("discard")), delay);
    if (this.#inFlight === card) this.lift(null);
  }

  #drawDiscards() {
    const top = this.#discards[Number(this.#discards[0] === this.#inFlight)];
    if (top !== this.#drawn) fill(byId("discard"), top && cardPicture(top));
    this.#drawn = top;
  }
}
