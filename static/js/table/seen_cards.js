/** Remembers the cards that this browser was really shown, for checking the deals later. */

import { memorize, memory } from "./page.js";

/** @import { State } from "./protocol.js" */

/**
 * @param {string[]} hand
 * @param {string | null} topDiscard
 */
export function glimpse(hand, topDiscard) {
  return `${hand.toSorted().join(" ")}/${topDiscard ?? ""}`;
}

/** @param {State} state */
export function rememberSeenCards({ view, before }) {
  const known = memory();
  if (view.you === null || !view.hand.length || view.hand.join() === before?.hand.join()) return;
  const first = {
    seat: view.you,
    computers: view.seats.map((seat) => seat.computer !== null && !seat.member),
    // The seat's first connection fixes its nonce, and that may have been another device's.
    nonceWasTaken: view.nonce !== known.nonce,
  };
  // What was seen first at each seq is kept, so the server cannot change it afterwards.
  const glimpses = { [view.seq]: glimpse(view.hand, view.discard), ...known.glimpses };
  memorize({ ...(known.glimpses ? {} : first), glimpses });
}
