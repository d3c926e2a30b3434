/** Answering a result, and resigning. Each is sent again after a reconnect, until it has worked. */

import { byId } from "../../dom.js";
import { ask } from "../../questions.js";
import { send } from "../connection.js";
import { foldDrawer } from "../panels/panel.js";
import { yourSeat } from "../protocol.js";

/** @import { State } from "../protocol.js" */

const ANSWERS = { ready: "ready", "stay-out": "ready", "come-back": "come_back" };

let round = 0;
/** @type {object | null} it names its round, so sending it again does no harm */
let answerToResult = null;
let isResigning = false;

export function bindRequests() {
  for (const [id, type] of Object.entries(ANSWERS)) {
    byId(id).addEventListener("click", () => {
      answerToResult = { type, round };
      send(answerToResult);
    });
  }
  byId("resign").addEventListener("click", async () => {
    if (!(await ask("confirm-resign"))) return;
    isResigning = true;
    foldDrawer();
    send({ type: "resign" });
  });
}

/** @param {State} state */
export function showRequests({ view, before }) {
  const you = yourSeat(view);
  round = view.round;
  if (view.step !== before?.step) answerToResult = null;
  byId("resign").hidden = !you || you.out || view.phase === "waiting" || view.phase === "over";
  isResigning &&= !byId("resign").hidden;
}

export function resendRequests() {
  if (answerToResult) send(answerToResult);
  if (isResigning) send({ type: "resign" });
}
