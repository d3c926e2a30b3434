/** Tells a tap from a drag, for mouse, finger and pen alike. */

import { byId, targetOf } from "../../dom.js";
import { BACK } from "../board/cards.js";
import { dragFromHand, dragFromPile } from "./drags.js";
import { tapCard, tapPile } from "./taps.js";

/** @import { Controls } from "./controls.js" */
/** @import { Drag } from "./drags.js" */
/** @import { Pile } from "../protocol.js" */

export const PLAYABLE = "#hand button, .pile";
const DRAG_AFTER_PX = 8;

let isPressed = false;

/** @param {Controls} controls */
export function listenToPointer(controls) {
  byId("felt").addEventListener("pointerdown", (down) => {
    if (isPressed || down.button !== 0) return;
    const target = targetOf(down, PLAYABLE);
    if (!target && !targetOf(down, "button, a")) controls.selectCard(null);
    if (!target || target.dataset.card === BACK) return;
    const card = target.dataset.key;
    const pile = /** @type {Pile} */ (target.id);
    isPressed = true;
    follow(down, {
      tap: (up) => (card ? tapCard(controls, card, up) : tapPile(controls, pile, up)),
      drag: () => (card ? dragFromHand(controls, card) : dragFromPile(controls, pile)),
    });
  });
  byId("felt").addEventListener("contextmenu", (event) => {
    if (targetOf(event, PLAYABLE)) event.preventDefault();
  });
}

/**
 * @param {PointerEvent} down
 * @param {{tap: (up: PointerEvent) => void, drag: () => Drag | null}} on
 */
function follow(down, on) {
  /** @type {Drag | null | undefined} undefined for as long as it may be a tap */
  let drag;
  const listening = new AbortController();

  /** @param {PointerEvent} event */
  function handle(event) {
    if (event.pointerId !== down.pointerId) return;
    const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
    const finger = { x: event.clientX, y: event.clientY };
    const isMove = event.type === "pointermove";
    if (isMove && drag === undefined && Math.hypot(dx, dy) > DRAG_AFTER_PX) drag = on.drag();
    const spot = drag && { ...drag.origin, x: drag.origin.x + dx, y: drag.origin.y + dy, angle: 0 };
    if (isMove) {
      if (spot) drag?.move(spot, finger);
      return;
    }
    listening.abort();
    isPressed = false;
    const isDropped = event.type === "pointerup";
    if (spot) drag?.end(isDropped ? spot : null, finger);
    else if (isDropped && drag === undefined) on.tap(event);
  }

  // On the window, so that a drag outlives whatever a new view does to the cards.
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    addEventListener(type, handle, { signal: listening.signal });
  }
}
