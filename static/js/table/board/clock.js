/** The countdown. It runs from the time left that the server names, never from this device's date. */

import { all, setText } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { minutesAndSeconds } from "../../times.js";
import { speak } from "../notices.js";
import { isYourTurn } from "../protocol.js";
import { sound } from "../sounds.js";

/** @import { View } from "../protocol.js" */

const HURRY_SECONDS = 5;

export class Clock {
  #title = document.title;
  /** @type {number | null} */
  #endsAt = null;
  #fullSeconds = 0;
  #isYours = false;
  /** @type {number | null} */
  #shownSeconds = null;

  constructor() {
    setInterval(() => this.#tick(), 200);
  }

  /** @param {View} view */
  show(view) {
    if (isYourTurn(view) && !this.#isYours) sound("turn");
    this.#isYours = isYourTurn(view);
    this.#endsAt = view.ms_left === null ? null : performance.now() + view.ms_left;
    this.#fullSeconds = view.table.seconds;
    this.#tick();
  }

  #tick() {
    const left = this.#endsAt === null ? null : this.#endsAt - performance.now();
    const seconds = left === null ? null : Math.max(0, Math.ceil(left / 1000));
    const isUrgent = this.#isYours && seconds !== null && seconds <= HURRY_SECONDS;
    const yourTurn = gettext("Your turn");
    const alert = isUrgent ? `⏰ ${seconds} · ${yourTurn}` : `❗ ${yourTurn}`;
    const title = this.#isYours ? `${alert} · ${this.#title}` : this.#title;
    if (document.title !== title) document.title = title;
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
