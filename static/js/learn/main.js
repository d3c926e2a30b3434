/** The guided game: the real table, with the server's coach in place of a socket. */

import { byId } from "../dom.js";
import { gettext } from "../i18n.js";
import { Board } from "../table/board/board.js";
import { sorted } from "../table/board/order.js";
import { withFaces } from "../table/faces.js";
import { Controls } from "../table/input/controls.js";
import { listenToKeys } from "../table/input/keys.js";
import { Moves } from "../table/input/moves.js";
import { listenToPointer } from "../table/input/pointer.js";
import { narrate } from "../table/narration.js";
import { bindNotices, dismiss } from "../table/notices.js";
import { showOutcome } from "../table/panels/outcome.js";
import { bindPreferences } from "../table/preferences.js";
import { Guide } from "./guide.js";
import { noteFinished, savedStep, saveStep } from "./progress.js";

/** @import { View } from "../table/protocol.js" */
/** @import { Told } from "./guide.js" */

const BETWEEN_MOVES_MS = 900;
const PATIENCE_MS = 10_000;

bindPreferences();
bindNotices();
const board = new Board();
const guide = new Guide(board.hand);
const moves = new Moves(
  (move) => {
    ask(move);
    return true;
  },
  (view) => {
    board.show(view);
    controls.prompt();
  },
);
/** @type {Controls} */
const controls = new Controls(moves, board);
let step = savedStep(guide.lastStep);
let latestRequest = Symbol();

/** @param {object} move none, to ask for the step itself */
async function ask(move = {}) {
  const request = Symbol();
  latestRequest = request;
  const query = new URLSearchParams({ ...move, step: String(step) });
  const signal = AbortSignal.timeout(PATIENCE_MS);
  /** @type {Told | null} */
  const told = await fetch(`${byId("guide").dataset.address}?${query}`, { signal })
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  // After a double tap both requests name the same step, and one answer is enough.
  if (request !== latestRequest) return;
  if (!told || told.why) {
    moves.takeBack();
    controls.selectCard(null);
  }
  if (told) await goOn(told);
  else guide.fail(gettext("This could not be loaded. Try again."), !moves.view);
}

/** @param {Told} told */
async function goOn(told) {
  step = told.step;
  saveStep(step);
  if (step === guide.lastStep) noteFinished();
  for (const [index, view] of told.views.entries()) {
    if (index) {
      guide.wait(gettext("Good. Now it is my turn."));
      await new Promise((resolve) => setTimeout(resolve, BETWEEN_MOVES_MS));
    }
    show(withFaces(view));
  }
  guide.show(told);
}

/** @param {View} view */
function show(view) {
  const before = moves.view;
  dismiss();
  moves.accept(view);
  // The coach speaks of melds, so they lie together whatever the player's setting is.
  board.hand.arrange(sorted(view, "melds"));
  narrate(before, view);
  showOutcome(before, view);
}

byId("guide-next").addEventListener("click", () => {
  // A move that is still on its way would get no answer now.
  moves.takeBack();
  ask({ type: "next" });
});
byId("guide-retry").addEventListener("click", () => ask());
byId("guide-play").addEventListener("submit", () => saveStep(0));
byId("start-again").addEventListener("click", () => {
  latestRequest = Symbol();
  saveStep(0);
  location.reload();
});
listenToPointer(controls);
listenToKeys(controls, () => {});
await ask();
