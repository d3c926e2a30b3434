/** The countdown. It runs from the time left that the server names, never from this device's date. */

import { all, setText } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { minutesAndSeconds } from "../../times.js";
import { speak } from "../notices.js";
import { isYourTurn } from "../protocol.js";
import { sound } from "../sounds.js";
import { showInTitle } from "../turn_alerts.js";

/** @import { State } from "../protocol.js" */

const HURRY_SECONDS = 5;

/** @type {number | null} */
let endsAt = null;
let fullSeconds = 0;
let isYours = false;
/** @type {number | null} */
let shownSeconds = null;

export function startClock() {
  setInterval(tick, 200);
}

/** @param {State} state */
export function showClock({ view }) {
  isYours = isYourTurn(view);
  endsAt = view.ms_left === null ? null : performance.now() + view.ms_left;
  fullSeconds = view.table.seconds;
  for (const line of all(document, ".panel__time")) line.hidden = view.ms_left === null;
  tick();
}

function tick() {
  const left = endsAt === null ? null : endsAt - performance.now();
  const seconds = left === null ? null : Math.max(0, Math.ceil(left / 1000));
  const isUrgent = isYours && seconds !== null && seconds <= HURRY_SECONDS;
  showInTitle(isUrgent ? seconds : null);
  if (seconds === shownSeconds) return;

  shownSeconds = seconds;
  if (isUrgent && seconds) sound("hurry");
  if (isUrgent && seconds === HURRY_SECONDS) speak(gettext("Five seconds left."));
  for (const clock of all(document, "[data-clock]")) {
    setText(clock, seconds === null ? "–" : minutesAndSeconds(seconds));
    clock.classList.toggle("clock--urgent", isUrgent);
  }
  const share = seconds === null ? 1 : Math.min(1, seconds / fullSeconds);
  for (const bar of all(document, ".seat__time")) bar.style.scale = `${share} 1`;
}
