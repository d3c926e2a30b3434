/** The round's public moves, turn by turn: who took what, and threw what. */

import { byId, fill, followingEnd, make } from "../../dom.js";
import { BACK, cardCorner } from "../board/cards.js";
import { narrowName } from "../faces.js";
import { sentenceFor } from "../narration.js";

/** @import { SeenMove, State, View } from "../protocol.js" */

/** @type {SeenMove[]} */
let shown = [];

/** @param {State} state */
export function showRoundMoves({ view, before }) {
  const isSameRound = view.round === before?.round;
  const known = isSameRound ? shown : [];
  const bySeq = new Map(
    [...known, ...view.earlier_moves, ...view.moves].map((move) => [move.seq, move]),
  );
  if (isSameRound && bySeq.size === known.length) return;
  shown = [...bySeq.values()].toSorted((one, other) => one.seq - other.seq);
  const list = byId("round-moves");
  const rows = turnsOf(shown).map((turn) => rowOf(turn, view));
  followingEnd(list, () => fill(list, ...rows));
}

/** @param {SeenMove[]} moves */
function turnsOf(moves) {
  /** @type {SeenMove[][]} */
  const turns = [];
  for (const move of moves) {
    if (move.type === "draw") turns.push([move]);
    else if (move.type === "discard" || move.type === "close") turns.at(-1)?.push(move);
  }
  return turns;
}

/**
 * @param {SeenMove[]} turn
 * @param {View} view
 */
function rowOf(turn, view) {
  const [taken, thrown] = turn.map((move) => cardCorner(move.card ?? BACK));
  const name = narrowName(view.seats[turn[0].seat]);
  const shown = make("span", "turn__cards", name, taken, "→", thrown ?? make("i", "corner"));
  shown.ariaHidden = "true";
  const words = turn.map((move) => sentenceFor(move, { ...view, you: null })).join(" ");
  const row = make("li", "turn", shown, make("span", "unseen", words));
  row.title = words;
  return row;
}
