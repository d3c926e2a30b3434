/** One decision of a finished game, to be made again. The server judges the move. */

import { byId, dialogById, pageData } from "../dom.js";
import { swap } from "../fragments.js";
import { gettext } from "../i18n.js";
import { Board } from "../table/board/board.js";
import { sorted } from "../table/board/order.js";
import { withFaces } from "../table/faces.js";
import { Controls } from "../table/input/controls.js";
import { listenToKeys } from "../table/input/keys.js";
import { Moves } from "../table/input/moves.js";
import { listenToPointer } from "../table/input/pointer.js";
import { bindNotices, notify } from "../table/notices.js";
import { Panel } from "../table/panels/panel.js";
import { RoundMoves } from "../table/panels/round_moves.js";
import { bindPreferences } from "../table/preferences.js";

/** @import { View } from "../table/protocol.js" */

/** @type {View} */
const view = withFaces(pageData("retry-view"));
const verdict = dialogById("verdict");

bindPreferences();
bindNotices();
new Panel();
const board = new Board();
const moves = new Moves(
  (move) => Boolean(askAbout(move)),
  (shown) => {
    board.show(shown);
    controls.prompt();
  },
);
/** @type {Controls} */
const controls = new Controls(moves, board);

/** @param {object} move */
async function askAbout(move) {
  const query = new URLSearchParams(Object.entries(move));
  const response = await fetch(`${verdict.dataset.address}?${query}`).catch(() => null);
  if (!response?.ok) {
    notify(gettext("This could not be loaded. Try again."));
    return startOver();
  }
  swap(byId("verdict-text"), await response.text());
  verdict.returnValue = "";
  verdict.showModal();
}

function startOver() {
  moves.takeBack();
  board.hand.arrange(sorted(view, "melds"));
}

verdict.addEventListener("close", () => {
  startOver();
  if (verdict.returnValue === "solution") dialogById("solution").showModal();
});
listenToPointer(controls);
listenToKeys(controls, () => {});
moves.accept(view);
new RoundMoves().show(view);
startOver();
