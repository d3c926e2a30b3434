/** The countdown. It runs from the time left that the server names, never from this device's date. */

import { all, setText } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { minutesAndSeconds } from "../../times.js";
import { speak } from "../notices.js";
import { isYourTurn } from "../protocol.js";
import { sound } from "../sounds.js";

/** @import { Attention } from "../attention.js" */
/** @import { View } from "../protocol.js" */

const HURRY_SECONDS = 5;

export class Clock {
  /** @type {number | null} */
  #endsAt = null;
  #fullSeconds = 0;
  #isYours = false;
  /** @type {number | null} */
  #shownSeconds = null;

  /** @param {Attention} attention */
  constructor(attention) {
    this.attention = attention;
    setInterval(() => this.#tick(), 200);
  }

  /** @param {View} view */
  show(view) {
    this.#isYours = isYourTurn(view);
    this.#endsAt = view.ms_left === null ? null : performance.now() + view.ms_left;
    this.#fullSeconds = view.table.seconds;
    for (const line of all(document, ".panel__time")) line.hidden = view.ms_left === null;
    this.#tick();
  }

  #tick() {
    const left = this.#endsAt === null ? null : this.#endsAt - performance.now();
    const seconds = left === null ? null : Math.max(0, Math.ceil(left / 1000));
    const isUrgent = this.#isYours && seconds !== null && seconds <= HURRY_SECONDS;
    this.attention.countDown(isUrgent ? seconds : null);
    if (seconds === this.#shownSeconds) return;

    this.#shownSeconds = seconds;
    if (isUrgent && seconds) sound("hurry");
    if (isUrgent && seconds === HURRY_SECONDS) speak(gettext("Five seconds left."));
    for (const clock of all(document, "[data-clock]")) {
      setText(clock, seconds === null ? "–" : minutesAndSeconds(seconds));
      clock.classList.toggle("clock--urgent", isUrgent);
    }
    const share = seconds === null ? 1 : Math.min(1, seconds / this.#fullSeconds);
    for (const bar of all(document, ".seat__time")) bar.style.scale = `${share} 1`;
  }
}
