/** What a player has just said, at their seat, or at their row of a result. */

import { all, byId, make } from "../../dom.js";

const SHOWN_MS = 3000;
const MS_A_LETTER = 60;
const LONGEST_MS = 8000;

/** @type {Map<number, {id: number, element: HTMLElement}>} by seat */
const shown = new Map();

/**
 * @param {number} seat
 * @param {{id: number, text: string}} line
 */
export function showBubble(seat, { id, text }) {
  const element = make("span", "bubble", make("bdi", "", text));
  element.classList.toggle("bubble--picture", /^\p{Extended_Pictographic}$/u.test(text));
  // The chat's log says it to a screen reader.
  element.ariaHidden = "true";
  shown.get(seat)?.element.remove();
  shown.set(seat, { id, element });
  placeBubbles();
  setTimeout(() => removeBubbles([id]), Math.min(SHOWN_MS + MS_A_LETTER * text.length, LONGEST_MS));
}

/** @param {number[]} ids of lines */
export function removeBubbles(ids) {
  for (const [seat, { id, element }] of shown) {
    if (!ids.includes(id)) continue;
    element.remove();
    shown.delete(seat);
  }
}

/** Again after each view, which may have drawn the places anew. */
export function placeBubbles() {
  const [stage = byId("seats")] = all(document, ".stage:not([hidden])");
  for (const [seat, { element }] of shown) {
    const [place] = all(stage, `[data-seat="${seat}"]`);
    if (place && element.parentElement !== place) place.append(element);
  }
}
