/** Saying something without the chat's window: a reaction, a phrase, or a nudge. */

import { byId, targetOf } from "../../dom.js";
import { goToChat } from "../panels/panel.js";
import { yourSeat } from "../protocol.js";
import { say } from "./chat.js";

/** @import { State } from "../protocol.js" */

const NUDGE_AFTER_MS = 10_000;
// As long as the server refuses another.
const NUDGE_AGAIN_MS = 30_000;

let awaitedTurn = "";
let timer = 0;
let nudgedAt = Number.NEGATIVE_INFINITY;

export function bindReactions() {
  const tray = byId("reactions");
  document.addEventListener("click", (event) => {
    const button = targetOf(event, "[data-phrase]");
    // The second click of a double one would say it twice.
    if (!button || event.detail > 1) return;
    say(button.textContent?.trim() ?? "", button.dataset.phrase);
    tray.hidePopover();
    byId("nudge").hidden ||= button.id === "nudge";
  });
  byId("write").addEventListener("click", () => {
    tray.hidePopover();
    goToChat();
  });
}

/** @param {State} state */
export function showNudge({ view }) {
  const mayChat = yourSeat(view) !== null && !view.table.practice;
  const other =
    view.turn === null || view.turn === view.you || view.paused ? null : view.seats[view.turn];
  const turn =
    mayChat && other && !(other.computer || other.bot) ? `${view.round} ${view.turn}` : "";
  if (turn === awaitedTurn) return;
  awaitedTurn = turn;
  offerNudge();
}

export function delayNudge() {
  nudgedAt = performance.now();
  offerNudge();
}

function offerNudge() {
  clearTimeout(timer);
  byId("nudge").hidden = true;
  if (!awaitedTurn) return;
  const wait = Math.max(NUDGE_AFTER_MS, nudgedAt + NUDGE_AGAIN_MS - performance.now());
  timer = setTimeout(() => {
    byId("nudge").hidden = false;
  }, wait);
}
