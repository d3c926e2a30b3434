/** Turns what the player means, by whatever input, into moves. */

import { all, byId, dialogById } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { ask } from "../../questions.js";
import { Board } from "../board/board.js";
import { BACK } from "../board/cards.js";
import { sorted } from "../board/order.js";
import { showPrompt } from "../board/prompt.js";
import { nameOf } from "../board/twins.js";
import { notify } from "../notices.js";
import { prefer, prefers } from "../preferences.js";
import { listenToKeys } from "./keys.js";
import { Moves } from "./moves.js";
import { listenToPointer } from "./pointer.js";

/** @import { Sorting } from "../board/order.js" */
/** @import { Move, Pile, State } from "../protocol.js" */

export class Controls {
  /** @type {Pile | null} */
  selectedPile = null;
  board = new Board();

  /**
   * @param {(move: Move) => void} send
   * @param {() => void} goToChat
   */
  constructor(send, goToChat = () => {}) {
    const { board } = this;
    const moves = new Moves(send, (view) => {
      board.show({ view });
      this.prompt();
    });
    this.moves = moves;
    listenToPointer(this);
    listenToKeys(this, goToChat);
    byId("close").addEventListener("click", () => this.close());
    for (const button of all(document, "[data-sort]")) {
      const by = /** @type {Sorting} */ (button.dataset.sort);
      button.addEventListener("click", () => {
        if (by !== "melds") this.stopKeepingArranged();
        if (moves.view) board.hand.arrange(sorted(moves.view, by));
      });
    }
    byId("confirm").addEventListener("click", (event) => {
      // After a draw the same spot may offer a discard, which a double tap must not make.
      if (event.detail > 1) return;
      if (this.selectedPile) this.draw(this.selectedPile);
      else if (board.hand.selected) this.discard(board.hand.selected);
    });
    addEventListener("preferred", () => prefers("keepArranged") && moves.redraw());
  }

  /** @param {State} state */
  show = ({ view, before }) => {
    if (view.step !== before?.step) {
      // The guided game has no such dialog.
      if (document.getElementById("pass-up")) dialogById("pass-up").close();
      if (this.selectedPile) this.selectCard(null);
    }
    this.moves.accept(view);
  };

  stopKeepingArranged() {
    if (!prefers("keepArranged")) return;
    prefer("keepArranged", false);
    notify(gettext("Your hand now stays as you put it. Settings can change that."), 4000);
  }

  /** Says what to do next, and offers a button for the move that the selection stands for. */
  prompt() {
    const { view, awaited } = this.moves;
    const chosen = awaited === "draw" ? this.selectedPile : this.board.hand.selected;
    if (view) showPrompt(view, awaited !== null && chosen !== null, awaited !== null);
  }

  /** @param {string | null} card */
  selectCard(card) {
    this.selectedPile = null;
    this.board.piles.select(null);
    this.board.hand.select(card === BACK ? null : card);
    this.prompt();
  }

  /** @param {Pile} pile */
  selectPile(pile) {
    this.selectCard(null);
    this.selectedPile = pile;
    this.board.piles.select(pile);
    this.prompt();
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
