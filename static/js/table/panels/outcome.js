/** The screen after a round, and after the game. */

import { byId, make, setText } from "../../dom.js";
import { gettext, signed } from "../../i18n.js";
import { isStill } from "../board/flights.js";
import { exitText } from "../board/seats.js";
import { speak } from "../notices.js";
import { isYou, page } from "../page.js";
import { yourSeat } from "../protocol.js";
import { sound } from "../sounds.js";
import { showFitted } from "./fitting.js";
import { showRematch } from "./rematch.js";
import { inTurnOrder, resultHeadline, showdown } from "./showdown.js";

/** @import { View } from "../protocol.js" */

const CONFETTI = 48;

/**
 * @param {View | null} before
 * @param {View} view
 */
export function showOutcome(before, view) {
  const isOver = view.phase === "over";
  const isShown = isOver || view.phase === "result";
  const hadFocus = byId("outcome").contains(document.activeElement);
  byId("outcome").hidden = !isShown;
  byId("play").inert = isShown || view.phase === "waiting";
  if (!isShown) {
    if (hadFocus) byId("stock").focus();
    return;
  }

  const detail = view.result ? resultHeadline(view.result, view) : "";
  const headline = isOver ? verdict(view) : detail;
  setText(byId("outcome-title"), headline);
  setText(byId("outcome-detail"), isOver ? whyStopped(view) || detail : "");
  byId("outcome").classList.toggle("outcome--won", isOver && isYou(view, view.winner));
  showActions(view);
  const isNew = before?.phase !== view.phase || before.round !== view.round;
  const seats = isOver ? byPlace(view) : inTurnOrder(view.result);
  const hands = showdown(view.result, view, seats, (seat) => standing(view, seat));
  showFitted(hands, isNew ? (inTurnOrder(view.result)[0] ?? null) : null);
  if (
    hadFocus &&
    (document.activeElement === document.body || document.activeElement?.closest("[hidden]"))
  )
    byId("outcome-title").focus();

  if (!isNew) return;
  if (!document.activeElement?.closest("#panel, dialog, .stepper")) byId("outcome-title").focus();
  speak(headline);
  if (before && view.result?.chinchon) celebrate();
}

/** @param {View} view */
function verdict(view) {
  if (view.winner === null) return gettext("The game was stopped. Nobody wins.");
  if (isYou(view, view.winner)) return gettext("You win!");
  return gettext("%(name)s wins.", { name: view.seats[view.winner].name });
}

/** @param {View} view */
function whyStopped({ stopped_by: by, table }) {
  if (by === "server") return gettext("A moderator stopped it.");
  if (by !== "clock") return "";
  return table.seconds
    ? gettext("All players were missing their turns.")
    : gettext("Nobody had moved for too long.");
}

/**
 * @param {View} view
 * @param {number} number
 */
function standing(view, number) {
  const seat = view.seats[number];
  const place =
    view.phase === "over" && seat.place !== null && make("b", "place", String(seat.place));
  if (place) place.title = gettext("Place");
  if (place && seat.place !== 1) place.classList.add("place--behind");
  const points = seat.rating_change;
  const change = points !== null && (points < 0 ? signed(points) : `+${points}`);
  const [mark, words] = stateOf(view, number);
  const notes = make(
    "span",
    "standing",
    change && `${gettext("rating %(change)s", { change })} `,
    mark && make("b", seat.out ? "standing__cross" : "", mark),
    words && make("span", "standing__words", ` ${words}`),
  );
  const word = make("small", "", `${gettext("total")} `);
  return {
    place,
    notes,
    total: make("span", "hand__total", word, make("b", "", signed(seat.total))),
  };
}

/**
 * @param {View} view
 * @param {number} number
 * @returns {[mark?: string, words?: string]}
 */
function stateOf(view, number) {
  const seat = view.seats[number];
  if (seat.out) return ["✕", exitText(seat)];
  if (view.phase === "over") return [];
  if (view.comebacks.some((each) => each.seat === number && each.round === view.round))
    return ["↺", gettext("came back")];
  return seat.ready ? ["✓", gettext("ready")] : [];
}

/** @param {View} view */
function byPlace({ seats }) {
  return [...seats.keys()].toSorted(
    (one, other) => (seats[one].place ?? 0) - (seats[other].place ?? 0),
  );
}

/** @param {View} view */
function showActions(view) {
  const you = yourSeat(view);
  const isOver = view.phase === "over";
  byId("ready").hidden = isOver || !you || you.out || you.ready;
  byId("next-round").hidden = isOver;
  byId("come-back").hidden = byId("stay-out").hidden = !you?.may_come_back;
  byId("after-game").hidden = !isOver && (!you?.out || you.may_come_back);
  byId("looking-back").hidden = !isOver;
  byId("review-link").hidden = !you;
  byId("next-round-clock").hidden = view.ms_left === null;
  const total = { points: signed(view.come_back_at ?? 0) };
  const offer = page.comesBackAgain
    ? gettext(
        "You may come back, with a total of %(points)s. Without an answer you stay out.",
        total,
      )
    : gettext(
        "You may come back once, with a total of %(points)s. Without an answer you stay out.",
        total,
      );
  setText(byId("come-back-note"), you?.may_come_back ? offer : "");
  showRematch(view);
}

function celebrate() {
  sound("chinchon");
  const pieces = Array.from({ length: isStill() ? 0 : CONFETTI }, () => {
    const piece = make("i", "");
    piece.style.setProperty("--across", String(Math.random()));
    piece.style.setProperty("--luck", String(Math.random()));
    return piece;
  });
  const celebration = make("div", "celebration", make("strong", "", "¡Chinchón!"), ...pieces);
  celebration.ariaHidden = "true";
  byId("felt").append(celebration);
  setTimeout(() => celebration.remove(), 3200);
}
