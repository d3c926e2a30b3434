import assert from "node:assert/strict";
import { test } from "node:test";
import { cuesFor } from "../../static/js/table/cues.js";

/** @param {string} types of the round's moves, after a deal at 1 */
function after(types, fields = {}) {
  const moves = (types.match(/\w+/g) ?? []).map((type, index) => ({ type, seq: index + 2 }));
  return { phase: "draw", round: 1, you: 0, winner: null, seq: moves.length + 1, moves, ...fields };
}

test("a deal is heard, but not when the page opens later in its round", () => {
  assert.deepEqual(cuesFor({ view: after(""), before: null }), ["deal"]);
  assert.deepEqual(cuesFor({ view: after("", { round: 2 }), before: after("draw") }), ["deal"]);
  assert.deepEqual(cuesFor({ view: after("draw discard"), before: null }), []);
});

test("each move is heard once, and after an absence only the last turn", () => {
  assert.deepEqual(cuesFor({ view: after("draw"), before: after("") }), ["draw"]);
  assert.deepEqual(cuesFor({ view: after("draw"), before: after("draw") }), []);
  const late = { view: after("draw discard draw close"), before: after("") };
  assert.deepEqual(cuesFor(late), ["draw", "close"]);
});

test("only the winner hears a win, and only once", () => {
  const won = after("draw close", { phase: "over", winner: 0 });
  assert.deepEqual(cuesFor({ view: won, before: after("draw") }), ["close", "win"]);
  assert.deepEqual(cuesFor({ view: { ...won, you: 1 }, before: after("draw") }), ["close"]);
  assert.deepEqual(cuesFor({ view: won, before: won }), []);
});
