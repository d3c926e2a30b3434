/** Pausing the game, and the sheet that lies over it until it resumes. */

import { byId, fill, make, setText } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { dayOf } from "../../times.js";
import { computerText, exitText } from "../board/seats.js";
import { send } from "../connection.js";
import { awaySeats, yourSeat } from "../protocol.js";
import { chair } from "./waiting.js";

/** @import { Seat, State, View } from "../protocol.js" */

const SENT_BY = { pause: "pause", "stay-paused": "pause", resume: "resume" };

export function bindPause() {
  for (const [id, type] of Object.entries(SENT_BY)) {
    // By the second click of a double one, the opposite button is there.
    byId(id).addEventListener("click", ({ detail }) => detail > 1 || send({ type }));
  }
}

/** The form's answer offers to leave the other table. */
export function resumeByForm() {
  /** @type {HTMLFormElement} */ (byId("resume-form")).submit();
}

/** @param {State} state */
export function showPause({ view }) {
  const you = yourSeat(view);
  const isIn = Boolean(you && (!you.out || you.may_come_back));
  const isRunning = view.phase !== "waiting" && view.phase !== "over";
  byId("pause").hidden = !(isIn && isRunning && view.table.casual) || view.paused;
  const isNew = view.paused && byId("paused").hidden;
  byId("paused").hidden = !view.paused;
  if (!view.pause) return;
  const hasCalled = view.pause.called_by === view.you;
  byId("resume").hidden = !isIn || (hasCalled && !you?.elsewhere);
  byId("stay-paused").hidden = !(isIn && view.pause.called_by !== null);
  setText(byId("paused-note"), note(view, view.pause));
  const chairs = view.seats.map((seat, number) => {
    const remedies =
      awaySeats(view).includes(number) &&
      make("button", "link link--offer", gettext("Do not wait"));
    if (remedies) remedies.dataset.away = String(number);
    return chair(view, number, [whereabouts(seat)], remedies);
  });
  fill(byId("paused-chairs"), ...chairs);
  if (isNew) byId("paused-title").focus();
}

/**
 * @param {View} view
 * @param {NonNullable<View["pause"]>} pause
 */
function note({ seats, you }, { by, called_by: caller, until }) {
  if (caller === you && you !== null)
    return gettext("The game goes on as soon as the others are here.");
  if (caller !== null) {
    const { name } = seats[caller];
    return gettext("%(name)s wants to go on. The game resumes when everybody is here.", { name });
  }
  const who =
    by === null || by === you ? "" : gettext("%(name)s paused it.", { name: seats[by].name });
  if (you === null) return who;
  const kept = gettext("Kept until %(day)s, under “Your games” on the front page.", {
    day: dayOf(until),
  });
  return `${who} ${kept}`.trim();
}

/** @param {Seat} seat */
function whereabouts(seat) {
  if (seat.out && !seat.may_come_back) return exitText(seat);
  if (seat.computer) return seat.online ? computerText(seat) : gettext("A computer stands in");
  const elsewhere = seat.elsewhere && gettext("at another table");
  if (seat.bot) return [computerText(seat), elsewhere].filter(Boolean).join(" · ");
  if (elsewhere) return elsewhere;
  return seat.online ? gettext("here") : gettext("away");
}
