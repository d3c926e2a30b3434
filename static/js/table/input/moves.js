/** The player's moves. Each shows at once, and stands or is taken back when the server answers. */

import { BACK } from "../board/cards.js";
import { without } from "../board/twins.js";
import { isYourTurn } from "../protocol.js";

/** @import { Move, View } from "../protocol.js" */

export class Moves {
  /** @type {View | null} the last that the server sent */
  view = null;
  /** @type {Move | null} */
  #pending = null;

  /**
   * @param {(move: Move) => void} send
   * @param {(view: View) => void} draw
   */
  constructor(send, draw) {
    this.send = send;
    this.draw = draw;
  }

  /** The step that the server is waiting for from this player, if any. */
  get awaited() {
    return this.view && isYourTurn(this.view) && !this.#pending ? this.view.phase : null;
  }

  /** @param {View} view */
  accept(view) {
    this.view = view;
    if (this.#pending && view.step > this.#pending.seq) this.#pending = null;
    this.redraw();
  }

  /** @param {Move} move */
  make(move) {
    this.#pending = move;
    this.send(move);
    this.redraw();
  }

  takeBack() {
    this.#pending = null;
    this.redraw();
  }

  /** Safe after a reconnect: the server plays a move once, however often it comes. */
  resend() {
    if (this.#pending) this.send(this.#pending);
  }

  redraw() {
    if (this.view) this.draw(this.#pending ? withMoveMade(this.view, this.#pending) : this.view);
  }
}

/**
 * @param {View} view
 * @param {Move} move
 * @returns {View}
 */
function withMoveMade(view, move) {
  if (move.type !== "draw") {
    const hand = without(view.hand, [move.card]);
    const pile = move.type === "close" ? {} : { discard: move.card, discard_below: view.discard };
    return { ...view, ...pile, hand, close_with: [], closing_layout: null };
  }
  if (move.pile === "stock") return { ...view, hand: [...view.hand, BACK] };
  const hand = [...view.hand, view.discard ?? BACK];
  return { ...view, hand, discard: view.discard_below, discard_below: null };
}
