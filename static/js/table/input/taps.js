/** Clicks and taps: one selects, two play, and a selected card goes to the pile that is tapped. */

import { prefers } from "../preferences.js";

/** @import { Controls } from "./controls.js" */
/** @import { Pile } from "../protocol.js" */

const DOUBLE_TAP_MS = 350;
const DOUBLE_CLICK_MS = 500;

/** @type {{card: string, at: number, step: number | undefined} | null} */
let lastTap = null;

/**
 * @param {Controls} controls
 * @param {string} card
 * @param {PointerEvent} event
 */
export function tapCard(controls, card, event) {
  const last = lastTap;
  lastTap = null;
  if (controls.selectedPile && controls.moves.awaited === "draw") {
    controls.draw(controls.selectedPile);
    return;
  }
  const step = controls.moves.view?.step;
  const within = event.pointerType === "mouse" ? DOUBLE_CLICK_MS : DOUBLE_TAP_MS;
  // Both taps must fall in one step, or a tap meant for sorting could throw a card away.
  const isDouble = last?.card === card && last.step === step && event.timeStamp - last.at < within;
  if (isDouble && allowsDouble(event)) {
    controls.discard(card);
  } else {
    lastTap = { card, at: event.timeStamp, step };
    controls.selectCard(controls.board.hand.selected === card ? null : card);
  }
}

/**
 * @param {Controls} controls
 * @param {Pile} pile
 * @param {PointerEvent} event
 */
export function tapPile(controls, pile, event) {
  const { selected } = controls.board.hand;
  lastTap = null;
  if (controls.moves.awaited !== "draw") {
    if (pile === "discard" && selected) controls.discard(selected);
    else controls.explain();
  } else if (controls.selectedPile !== pile) controls.selectPile(pile);
  else if (allowsDouble(event)) controls.draw(pile);
}

/** @param {PointerEvent} event */
function allowsDouble(event) {
  return event.pointerType === "mouse" || prefers("doubleTap");
}
