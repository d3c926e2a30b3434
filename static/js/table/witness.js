/** Remembers the cards that this browser was really shown, for checking the deals later. */

import { memorize, memory } from "./page.js";

/** @import { View } from "./protocol.js" */

/**
 * @param {string[]} hand
 * @param {string | null} topDiscard
 */
export function glimpse(hand, topDiscard) {
  return `${hand.toSorted().join(" ")}/${topDiscard ?? ""}`;
}

/**
 * @param {View | null} before
 * @param {View} view
 */
export function witness(before, view) {
  const known = memory();
  if (view.you === null) return;
  if (view.phase === "waiting" || known.seat === undefined) {
    // The seat's first connection fixes its nonce, and that may have been another device's.
    memorize({ seat: view.you, nonceWasTaken: view.nonce !== null && view.nonce !== known.nonce });
  } else if (known.seat !== view.you && !known.glimpses) memorize({ seat: view.you });
  if (view.hand.length && view.hand.join() !== before?.hand.join()) {
    // The first sight of each moment stands: a later one cannot overwrite it.
    memorize({ glimpses: { [view.seq]: glimpse(view.hand, view.discard), ...known.glimpses } });
  }
}
