/** What the players can do about somebody who is away. The server says when they may. */

import { byId, dialogById, setText, targetOf } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { ask } from "../../questions.js";
import { send } from "../connection.js";
import { awaySeats, yourSeat } from "../protocol.js";
import { alertIfYourTurn } from "../turn_alerts.js";
import { showPause } from "./pause.js";

/** @import { State, View } from "../protocol.js" */

/** @type {View | null} */
let shown = null;
/** @type {number[]} */
let away = [];
let askedAbout = -1;
let timer = 0;

export function bindAbsence() {
  byId("play-for").addEventListener("click", ({ detail }) => {
    if (detail < 2) sendRemedy("play_for", away[0]);
  });
  byId("more-remedies").addEventListener("click", () => offerRemedies(away[0]));
  byId("paused-chairs").addEventListener("click", (event) => {
    const button = targetOf(event, "[data-away]");
    if (button) offerRemedies(Number(button.dataset.away));
  });
  byId("take-back").addEventListener("click", () => send({ type: "back" }));
}

/** @param {State} state */
export function showAbsence({ view }) {
  shown = view;
  clearTimeout(timer);
  away = awaySeats(view);
  const isLate =
    !view.paused && view.absent.some((each) => each.seat === view.you && !each.ms_left);
  if (isLate && byId("awaited").hidden) alertIfYourTurn();
  byId("awaited").hidden = !isLate;
  const wait = Math.min(...view.absent.map((each) => each.ms_left || Infinity));
  if (wait < Infinity) timer = setTimeout(() => passTime(view, wait), wait);
  byId("absence").hidden = view.paused || !away.length;
  if (away.length) setText(byId("absence-text"), awayText(view, away[0]));
  if (!away.includes(askedAbout)) dialogById("remedies").close();
  const you = yourSeat(view);
  const isRunning = view.table.casual && !view.paused && view.phase !== "over";
  byId("stood-in").hidden = !(isRunning && you?.computer && you.online && !you.out);
}

/**
 * @param {View} view
 * @param {number} ms
 */
function passTime(view, ms) {
  const absent = view.absent.map((each) => ({ ...each, ms_left: Math.max(0, each.ms_left - ms) }));
  for (const show of [showAbsence, showPause]) show({ view: { ...view, absent }, before: view });
}

/** @param {number} seat */
async function offerRemedies(seat) {
  if (!shown) return;
  askedAbout = seat;
  setText(byId("remedies-title"), awayText(shown, seat));
  byId("remedy-turn").hidden = byId("remedy-pause").hidden = shown.paused;
  byId("remedy-ends").hidden = shown.seats.filter(({ out }) => !out).length > 2;
  const type = await ask("remedies");
  if (type) sendRemedy(type, seat);
}

/**
 * @param {string} type
 * @param {number} seat
 */
function sendRemedy(type, seat) {
  send({ type, seat, seq: shown?.seq });
}

/**
 * @param {View} view
 * @param {number} seat
 */
function awayText(view, seat) {
  const { name, online } = view.seats[seat];
  return online
    ? gettext("%(name)s is not answering.", { name })
    : gettext("%(name)s is away.", { name });
}
