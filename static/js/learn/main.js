/** The guided game: the real table, with the server's coach in place of a socket. */

import { byId } from "../dom.js";
import { gettext } from "../i18n.js";
import { withFaces } from "../table/faces.js";
import { Controls } from "../table/input/controls.js";
import { narrate } from "../table/narration.js";
import { bindNotices, dismiss } from "../table/notices.js";
import { bindPreferences } from "../table/preferences.js";
import { renderWith } from "../table/render.js";
import { showOutcome } from "../table/results/outcome.js";
import { soundMoves } from "../table/sounds.js";
import { Guide } from "./guide.js";
import { noteFinished, savedStep, saveStep } from "./progress.js";

/** @import { Step } from "./guide.js" */

const BETWEEN_MOVES_MS = 900;
const TIMEOUT_MS = 10_000;

bindPreferences();
bindNotices();
const controls = new Controls(ask);
const { board, moves } = controls;
const guide = new Guide(board.hand);
// The coach speaks of melds, so they lie together whatever the player's setting is.
const render = renderWith([
  dismiss,
  controls.show,
  board.arrangeByMelds,
  narrate,
  soundMoves,
  showOutcome,
]);
let step = savedStep(guide.lastStep);
let latestRequest = Symbol();

/** @param {object} move none, to ask for the step itself */
async function ask(move = {}) {
  const request = Symbol();
  latestRequest = request;
  const query = new URLSearchParams({ ...move, step: String(step) });
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  /** @type {Step | null} */
  const answer = await fetch(`${byId("guide").dataset.address}&${query}`, { signal })
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  // After a double tap both requests name the same step, and one answer is enough.
  if (request !== latestRequest) return;
  if (!answer || answer.why) {
    moves.takeBack();
    controls.selectCard(null);
  }
  if (answer) await showStep(answer);
  else guide.fail(gettext("This could not be loaded. Try again."), !moves.view);
}

/** @param {Step} answer */
async function showStep(answer) {
  step = answer.step;
  saveStep(step);
  if (step === guide.lastStep) noteFinished();
  for (const [index, view] of answer.views.entries()) {
    if (index) {
      guide.wait(gettext("Good. Now it is my turn."));
      await new Promise((resolve) => setTimeout(resolve, BETWEEN_MOVES_MS));
    }
    render(withFaces(view));
  }
  guide.show(answer);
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
await ask();
