/** Keeping the player from missing a turn: sound, vibration, the tab's title, a lit screen. */

import { gettext } from "../i18n.js";
import { prefers } from "./preferences.js";
import { isYourTurn, yourSeat } from "./protocol.js";
import { sound } from "./sounds.js";
import { WakeLockKeeper } from "./wake_lock.js";

/** @import { State, View } from "./protocol.js" */

const BUZZ_MS = [90, 70, 90];

const pageTitle = document.title;
let isYours = false;
let isPlaying = false;
/** @type {number | null} */
let lastSeconds = null;
const wakeLock = new WakeLockKeeper();

export function bindTurnAlerts() {
  addEventListener("preferred", () => {
    keepAwake();
    showInTitle(lastSeconds);
  });
}

/** @param {State} state */
export function showTurnAlerts({ view }) {
  const wasYours = isYours;
  const you = yourSeat(view);
  isYours = isYourTurn(view);
  isPlaying = Boolean(you && (!you.out || you.may_come_back)) && needsTheScreen(view);
  if (!wasYours) alertIfYourTurn();
  showInTitle(isYours ? lastSeconds : null);
  keepAwake();
}

export function alertIfYourTurn() {
  if (!isYours) return;
  sound("turn");
  // Before the first touch a browser refuses, and logs an error.
  if (prefers("vibrate") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
}

/** @param {number | null} seconds the last few of the player's turn */
export function showInTitle(seconds) {
  lastSeconds = seconds;
  const alert = `${seconds === null ? "❗" : `⏰ ${seconds} ·`} ${gettext("Your turn")}`;
  const isTold = isYours && prefers("turnInTitle");
  const title = isTold ? `${alert} · ${pageTitle}` : pageTitle;
  if (document.title !== title) document.title = title;
}

function keepAwake() {
  wakeLock.want(isPlaying && prefers("stayAwake"));
}

/** @param {View} view */
function needsTheScreen({ phase, paused, table, on_call_ms_left: onCall }) {
  // Among one's own people, a screen that goes dark in the waiting room would hold up the start.
  if (phase === "waiting") return table.access !== "anyone" && !onCall;
  return phase !== "over" && !paused;
}
