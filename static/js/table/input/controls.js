/** Turns what the player means, by whatever input, into moves. */

import { all, byId } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { ask } from "../../questions.js";
import { BACK } from "../board/cards.js";
import { sorted } from "../board/order.js";
import { showPrompt } from "../board/prompt.js";
import { nameOf } from "../board/twins.js";
import { notify } from "../notices.js";

/** @import { Board } from "../board/board.js" */
/** @import { Moves } from "./moves.js" */
/** @import { Sorting } from "../board/order.js" */
/** @import { Pile } from "../protocol.js" */

export class Controls {
  /** @type {Pile | null} */
  selectedPile = null;

  /**
   * @param {Moves} moves
   * @param {Board} board
   */
  constructor(moves, board) {
    this.moves = moves;
    this.board = board;
    byId("close").addEventListener("click", () => this.close());
    for (const button of all(document, "[data-sort]")) {
      const by = /** @type {Sorting} */ (button.dataset.sort);
      button.addEventListener(
        "click",
        () => moves.view && board.hand.arrange(sorted(moves.view, by)),
      );
    }
  }

  /** @param {string | null} card */
  selectCard(card) {
    if (this.selectedPile && this.moves.view) showPrompt(this.moves.view);
    this.selectedPile = null;
    this.board.piles.select(null);
    this.board.hand.select(card === BACK ? null : card);
  }

  /** @param {Pile} pile */
  selectPile(pile) {
    this.selectCard(null);
    this.selectedPile = pile;
    this.board.piles.select(pile);
    if (this.moves.view) showPrompt(this.moves.view, true);
  }

  /** @param {Pile} pile */
  draw(pile) {
    const { view, awaited } = this.moves;
    if (!view || awaited !== "draw") return this.explain();
    this.selectCard(null);
    this.moves.make({ type: "draw", seq: view.seq, pile });
  }

  /** @param {string} card */
  async discard(card) {
    const { view, awaited } = this.moves;
    if (!view || awaited !== "discard") return this.explain();
    const answer = view.chinchon_with.length ? await ask("pass-up") : "discard";
    if (this.moves.view?.step !== view.step) return;
    if (answer === "discard") this.#play("discard", card);
    if (answer === "close") this.#play("close", view.chinchon_with[0]);
  }

  async close() {
    const { view, awaited } = this.moves;
    if (!view?.close_with.length || awaited !== "discard") return;
    const selected = this.board.hand.selected ?? "";
    const card = view.close_with.includes(nameOf(selected)) ? selected : view.close_with[0];
    const passesUp = view.chinchon_with.length && !view.chinchon_with.includes(nameOf(card));
    const answer = passesUp ? await ask("pass-up") : "discard";
    if (this.moves.view?.step !== view.step || !answer) return;
    this.#play("close", answer === "close" ? view.chinchon_with[0] : card);
  }

  /** Says why nothing happened. */
  explain() {
    const { view, awaited } = this.moves;
    if (awaited === "draw") notify(gettext("Draw a card first."));
    else if (awaited === "discard") notify(gettext("Choose a card to discard."));
    else if (view && view.turn !== view.you && view.hand.length)
      notify(gettext("It is not your turn."));
  }

  /**
   * @param {"discard" | "close"} type
   * @param {string} card
   */
  #play(type, card) {
    this.board.hand.played = card;
    if (this.moves.view) this.moves.make({ type, seq: this.moves.view.seq, card: nameOf(card) });
  }
}
