/** Which sounds belong to the change between two views. */

/** @import { State } from "./protocol.js" */
/** @import { Sound } from "./sounds.js" */

/**
 * @param {State} state
 * @returns {Sound[]} in their order. A page that opens on a game under way is silent.
 */
export function cuesFor({ view, before }) {
  const isDealt = view.phase === "draw" && view.round !== before?.round;
  if (isDealt && (before || view.seq === 1)) return ["deal"];
  if (!before || before.phase === "over") return [];
  // After a long absence, only the last turn is heard.
  const moves = view.moves.filter(({ seq }) => seq > before.seq).slice(-2);
  /** @type {Sound[]} */
  const cues = moves.flatMap(({ type }) => (type === "resign" || type === "forfeit" ? [] : type));
  // A Chinchón has a tune of its own.
  const hasWon = view.you !== null && view.winner === view.you && !view.result?.chinchon;
  return hasWon ? [...cues, "win"] : cues;
}
