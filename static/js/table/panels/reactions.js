/** Saying something without the chat's window: a reaction, a phrase, or a nudge. */

import { byId, targetOf } from "../../dom.js";
import { yourSeat } from "../protocol.js";

/** @import { View } from "../protocol.js" */
/** @import { Chat } from "./chat.js" */

const NUDGE_AFTER_MS = 10_000;
// As long as the server refuses another.
const NUDGE_AGAIN_MS = 30_000;

export class Reactions {
  #turn = "";
  #timer = 0;
  #nudgedAt = Number.NEGATIVE_INFINITY;

  /** @param {Chat} chat */
  constructor(chat) {
    const tray = byId("reactions");
    document.addEventListener("click", (event) => {
      const button = targetOf(event, "[data-phrase]");
      // The second click of a double one would say it twice.
      if (!button || event.detail > 1) return;
      chat.say(button.textContent?.trim() ?? "", button.dataset.phrase);
      tray.hidePopover();
      byId("nudge").hidden ||= button.id === "nudge";
    });
  }

  /** @param {View} view */
  show(view) {
    const mayChat = yourSeat(view) !== null && !view.table.practice;
    byId("game").classList.toggle("game--silent", !mayChat);
    const other =
      view.turn === null || view.turn === view.you || view.paused ? null : view.seats[view.turn];
    const turn = mayChat && other && !other.computer ? `${view.round} ${view.turn}` : "";
    if (turn === this.#turn) return;
    this.#turn = turn;
    this.#offerNudge();
  }

  noteNudge() {
    this.#nudgedAt = performance.now();
    this.#offerNudge();
  }

  #offerNudge() {
    clearTimeout(this.#timer);
    byId("nudge").hidden = true;
    if (!this.#turn) return;
    const wait = Math.max(NUDGE_AFTER_MS, this.#nudgedAt + NUDGE_AGAIN_MS - performance.now());
    this.#timer = setTimeout(() => {
      byId("nudge").hidden = false;
    }, wait);
  }
}
