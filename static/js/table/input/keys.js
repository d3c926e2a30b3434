/** Playing by keyboard or screen reader. */

import { byId, targetOf } from "../../dom.js";
import { withCardAt } from "../board/order.js";
import { without } from "../board/twins.js";
import { prefers } from "../preferences.js";
import { PLAYABLE } from "./pointer.js";

/** @import { Controls } from "./controls.js" */
/** @import { Pile } from "../protocol.js" */

/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * @param {Controls} controls
 * @param {() => void} goToChat
 */
export function listenToKeys(controls, goToChat) {
  byId("to-chat").addEventListener("click", goToChat);
  const { hand } = controls.board;

  /**
   * @param {Pile} pile
   * @param {string | null | undefined} card
   */
  function usePile(pile, card) {
    if (controls.moves.awaited === "draw") {
      const before = hand.cards;
      controls.draw(pile);
      hand.button(without(hand.cards, before)[0]).focus();
    } else if (pile === "discard" && card) controls.discard(card);
    else controls.explain();
  }

  let pointerAt = Number.NEGATIVE_INFINITY;
  addEventListener("pointerup", (event) => {
    pointerAt = event.timeStamp;
  });
  byId("felt").addEventListener("click", (event) => {
    // A click that no pointer made comes from Enter, Space or a screen reader.
    const target = targetOf(event, PLAYABLE);
    if (!target || (event.detail > 0 && event.timeStamp - pointerAt < 500)) return;
    const card = target.dataset.key;
    if (!card) usePile(/** @type {Pile} */ (target.id), hand.selected);
    else if (card !== hand.selected) controls.selectCard(card);
    else if (controls.moves.awaited === "discard") controls.discard(card);
    else controls.selectCard(null);
  });

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (targetOf(event, "#panel, .strip, dialog, select")) return;
    if (event.key.toLowerCase() === "t" && prefers("letterKeys")) {
      // Or the letter would be typed into the box.
      event.preventDefault();
      return goToChat();
    }
    if (!hand.cards.length) return;
    const focused = targetOf(event, "#hand button")?.dataset.key;
    const direction = ARROWS[event.key];
    if (direction) {
      const from = focused ? hand.cards.indexOf(focused) : -direction;
      const to = Math.max(0, Math.min(hand.cards.length - 1, from + direction));
      if (event.shiftKey && focused) {
        controls.stopKeepingArranged();
        hand.arrange(withCardAt(hand.cards, focused, to));
      } else hand.button(hand.cards[to]).focus();
      event.preventDefault();
    } else if (event.repeat) {
      // A key that is held down must not draw a card and then throw it away.
      if (event.key !== "Tab") event.preventDefault();
    } else if (event.key === "Escape") controls.selectCard(null);
    else if (!prefers("letterKeys")) return;
    else if (event.key.toLowerCase() === "s") usePile("stock", null);
    else if (event.key.toLowerCase() === "d") usePile("discard", hand.selected);
    else if (event.key.toLowerCase() === "c") controls.close();
  });
}
