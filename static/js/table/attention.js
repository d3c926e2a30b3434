/** Keeping the player from missing a turn: sound, vibration, the tab's title, a lit screen. */

import { gettext } from "../i18n.js";
import { prefers } from "./preferences.js";
import { isYourTurn, yourSeat } from "./protocol.js";
import { sound } from "./sounds.js";
import { WakeLockKeeper } from "./wake_lock.js";

/** @import { View } from "./protocol.js" */

const BUZZ_MS = [90, 70, 90];

export class Attention {
  #title = document.title;
  #isYours = false;
  #isPlaying = false;
  /** @type {number | null} */
  #lastSeconds = null;
  #wakeLock = new WakeLockKeeper();

  constructor() {
    addEventListener("preferred", () => {
      this.#keepAwake();
      this.countDown(this.#lastSeconds);
    });
  }

  /** @param {View} view */
  show(view) {
    const wasYours = this.#isYours;
    const you = yourSeat(view);
    this.#isYours = isYourTurn(view);
    this.#isPlaying = Boolean(you && (!you.out || you.may_come_back)) && needsTheScreen(view);
    if (!wasYours) this.ring();
    this.countDown(this.#isYours ? this.#lastSeconds : null);
    this.#keepAwake();
  }

  ring() {
    if (!this.#isYours) return;
    sound("turn");
    // Before the first touch a browser refuses, and logs an error.
    if (prefers("vibrate") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  }

  /** @param {number | null} seconds the last few of the player's turn */
  countDown(seconds) {
    this.#lastSeconds = seconds;
    const alert = `${seconds === null ? "❗" : `⏰ ${seconds} ·`} ${gettext("Your turn")}`;
    const isTold = this.#isYours && prefers("turnInTitle");
    const title = isTold ? `${alert} · ${this.#title}` : this.#title;
    if (document.title !== title) document.title = title;
  }

  #keepAwake() {
    this.#wakeLock.want(this.#isPlaying && prefers("stayAwake"));
  }
}

/** @param {View} view */
function needsTheScreen({ phase, paused, table, on_call_ms_left: onCall }) {
  // Among one's own people, a screen that goes dark in the waiting room would hold up the start.
  if (phase === "waiting") return table.access !== "anyone" && !onCall;
  return phase !== "over" && !paused;
}
