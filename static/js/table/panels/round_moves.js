/** The round's public moves, turn by turn: who took what, and threw what. */

import { byId, fill, followingEnd, make } from "../../dom.js";
import { BACK, cardCorner } from "../board/cards.js";
import { narrowName } from "../faces.js";
import { sentenceFor } from "../narration.js";

/** @import { SeenMove, View } from "../protocol.js" */

export class RoundMoves {
  #round = 0;
  /** @type {SeenMove[]} */
  #moves = [];

  /** @param {View} view */
  show(view) {
    const known = view.round === this.#round ? this.#moves : [];
    const bySeq = new Map(
      [...known, ...view.earlier_moves, ...view.moves].map((move) => [move.seq, move]),
    );
    if (view.round === this.#round && bySeq.size === known.length) return;
    this.#round = view.round;
    this.#moves = [...bySeq.values()].toSorted((one, other) => one.seq - other.seq);
    const list = byId("round-moves");
    const rows = turnsOf(this.#moves).map((turn) => rowOf(turn, view));
    followingEnd(list, () => fill(list, ...rows));
  }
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
  const words = turn.map((move) => sentenceFor(move, { ...view, you: null }, undefined)).join(" ");
  const row = make("li", "turn", shown, make("span", "unseen", words));
  row.title = words;
  return row;
}
