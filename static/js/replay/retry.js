/** One decision of a finished game, to be made again. The server judges the move. */

import { byId, dialogById, pageData } from "../dom.js";
import { swap } from "../fragments.js";
import { gettext } from "../i18n.js";
import { withFaces } from "../table/faces.js";
import { Controls } from "../table/input/controls.js";
import { bindNotices, notify } from "../table/notices.js";
import { bindPanel } from "../table/panels/panel.js";
import { showRoundMoves } from "../table/panels/round_moves.js";
import { bindPreferences } from "../table/preferences.js";
import { renderWith } from "../table/render.js";

/** @import { View } from "../table/protocol.js" */

/** @type {View} */
const view = withFaces(pageData("retry-view"));
const verdict = dialogById("verdict");

bindPreferences();
bindNotices();
bindPanel();
const controls = new Controls(fetchVerdict);
const render = renderWith([controls.show, controls.board.arrangeByMelds, showRoundMoves]);

/** @param {object} move */
async function fetchVerdict(move) {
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
  controls.moves.takeBack();
  render(view);
}

verdict.addEventListener("close", () => {
  startOver();
  if (verdict.returnValue === "solution") dialogById("solution").showModal();
});
render(view);
