/** Dragging a card: within the hand, to the discard pile, or in from a pile. */

import { byId } from "../../dom.js";
import { BACK } from "../board/cards.js";
import { floatingCard, fly, spotOf, transformTo } from "../board/flights.js";

/** @import { Controls } from "./controls.js" */
/** @import { Spot } from "../board/flights.js" */
/** @import { Pile } from "../protocol.js" */

/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} Drag
 * @property {Spot} origin
 * @property {(spot: Spot, finger: Point) => void} move
 * @property {(spot: Spot | null, finger: Point) => void} end with null if the drag was broken off
 */

/**
 * @param {Controls} controls
 * @param {string} card
 * @returns {Drag}
 */
export function dragFromHand(controls, card) {
  const { hand } = controls.board;
  const [pile, order] = [spotOf(byId("discard")), hand.cards];
  // Only a drop on the pile itself counts: a flick or a slip sends the card back to the hand.
  /** @param {Point} spot */
  const isOnPile = (spot) =>
    Math.abs(spot.x - pile.x) < 0.9 * pile.width && Math.abs(spot.y - pile.y) < 1.1 * pile.width;
  return {
    origin: hand.spotOf(card),
    move(spot, finger) {
      hand.hold(card, spot);
      const mayDrop = controls.moves.awaited === "discard" && [spot, finger].some(isOnPile);
      byId("discard").classList.toggle("pile--target", mayDrop);
    },
    async end(spot, finger) {
      byId("discard").classList.remove("pile--target");
      const isDropped = spot && [spot, finger].some(isOnPile) && hand.cards.includes(card);
      if (isDropped) await controls.discard(card);
      // Let go away from the hand, the card goes back to where it was.
      if (!spot || !hand.isNear(spot)) hand.arrange(order);
      else if (!isDropped && isReordered(order, hand.cards)) controls.stopKeepingArranged();
      hand.letGo();
      controls.moves.redraw();
    },
  };
}

/**
 * @param {string[]} before
 * @param {string[]} after a card may have come or gone meanwhile
 */
function isReordered(before, after) {
  const kept = before.filter((card) => after.includes(card));
  return kept.join() !== after.filter((card) => kept.includes(card)).join();
}

/**
 * @param {Controls} controls
 * @param {Pile} pile
 * @returns {Drag | null}
 */
export function dragFromPile(controls, pile) {
  const { board, moves } = controls;
  const card = pile === "stock" ? BACK : moves.view?.discard;
  if (!card || moves.awaited !== "draw") {
    controls.explain();
    return null;
  }
  const step = moves.view?.step;
  const origin = spotOf(byId(pile));
  const element = floatingCard(card, origin);
  let last = origin;
  board.piles.lift(card);
  return {
    origin,
    move(spot) {
      last = spot;
      element.style.transform = transformTo(spot, origin.width);
      board.hand.makeRoom(spot);
    },
    async end(spot) {
      element.remove();
      if (spot && board.hand.isNear(spot) && moves.view?.step === step) {
        board.droppedAt = spot;
        controls.draw(pile);
      } else {
        board.hand.makeRoom(null);
        await fly(card, last, origin);
      }
      board.piles.lift(null);
    },
  };
}
