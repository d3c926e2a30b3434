/** The screen after a round, and after the game. */

import { byId, make, setText } from "../../dom.js";
import { gettext, signed } from "../../i18n.js";
import { skipsAnimation } from "../board/flights.js";
import { exitText, totalOf } from "../board/seats.js";
import { speak } from "../notices.js";
import { isYou, page } from "../page.js";
import { yourSeat } from "../protocol.js";
import { sound } from "../sounds.js";
import { reasonFor, showEnding, verdict } from "./ending.js";
import { showFitted } from "./fitting.js";
import { showNextLevel, showRematch } from "./rematch.js";
import { inTurnOrder, resultHeadline, showdown } from "./showdown.js";

/** @import { Seat, State, View } from "../protocol.js" */

const CONFETTI = 48;
const LAST_HANDS_IN_A_TOURNAMENT_MS = 15_000;

/** @type {View | null} the last view, while the deciding round's hands come before the standings */
let deciding = null;

byId("to-standings").addEventListener("click", goToStandings);

/** @param {State} state */
export function showOutcome({ view, before }) {
  const isShown = view.phase === "over" || (view.phase === "result" && !view.paused);
  const isNew = before?.phase !== view.phase || before.round !== view.round;
  // Somebody who opens a finished table did not see it end, and gets the standings at once.
  const awaitsStandings = isNew ? before && before.seq < view.seq : deciding;
  deciding = view.phase === "over" && view.ending?.showdown && awaitsStandings ? view : null;
  const hadFocus = byId("outcome").contains(document.activeElement);
  byId("outcome").hidden = !isShown;
  byId("play").inert = isShown || view.phase === "waiting" || view.paused;
  if (!isShown) {
    if (hadFocus) byId("stock").focus();
    return;
  }
  draw(view, isNew);
  if (isNew && before && view.result?.chinchon) celebrate();
  // The call to the next table comes with the standings.
  if (isNew && deciding && view.table.assigned && !byId("outcome").matches(".outcome--replay"))
    setTimeout(goToStandings, LAST_HANDS_IN_A_TOURNAMENT_MS);
}

function goToStandings() {
  const view = deciding;
  deciding = null;
  if (view) draw(view, true);
}

/**
 * @param {View} view
 * @param {boolean} isNew
 */
function draw(view, isNew) {
  const outcome = byId("outcome");
  const hadFocus = outcome.contains(document.activeElement);
  const isEnding = view.phase === "over" && !deciding;
  const headline = isEnding || !view.result ? verdict(view) : resultHeadline(view.result, view);
  const detail = deciding ? verdict(view) : reasonFor(view);
  setText(byId("outcome-title"), headline);
  setText(byId("outcome-detail"), detail);
  outcome.classList.toggle(
    "outcome--won",
    isEnding && isYou(view, view.winner) && !view.table.overruled,
  );
  outcome.classList.toggle("outcome--deciding", deciding !== null);
  outcome.classList.toggle("outcome--ending", isEnding);
  outcome.classList.toggle("outcome--new", isNew);
  byId("ending").hidden = !isEnding;
  byId("outcome-hands").hidden = isEnding;
  showActions(view);
  const seats = isEnding ? [] : inTurnOrder(view.result);
  const hands = showdown(view.result, view, seats, (seat) => standing(view, seat));
  showFitted(hands, isNew ? (seats[0] ?? null) : null);
  if (isEnding) showEnding(view);
  const hasLostFocus = hadFocus && document.activeElement?.matches("body, [hidden], [hidden] *");
  if (hasLostFocus) byId("outcome-title").focus();

  if (!isNew) return;
  if (!document.activeElement?.closest("#panel, dialog, .stepper")) byId("outcome-title").focus();
  speak(`${headline} ${detail}`.trim());
}

/**
 * @param {View} view
 * @param {number} number
 */
function standing(view, number) {
  const seat = view.seats[number];
  const back = view.comebacks.find((each) => each.seat === number && each.round === view.round);
  const reached = seat.total - (back?.points ?? 0);
  const before = reached - (view.result?.players[number]?.points ?? 0);
  const [mark, words] = stateOf(seat, back !== undefined);
  const notes = make(
    "span",
    "standing",
    mark && make("b", seat.out ? "standing__cross" : "", mark),
    words && make("span", "standing__words", ` ${words}`),
  );
  const from = make("small", "hand__before", `${signed(before)} → `);
  if (back) from.append(`${signed(reached)} ↺ `);
  const word = make("span", "unseen", `${gettext("total")} `);
  return { notes, total: make("span", "hand__total", word, from, totalOf(view, seat, before)) };
}

/**
 * @param {Seat} seat
 * @param {boolean} cameBack
 * @returns {[mark?: string, words?: string]}
 */
function stateOf(seat, cameBack) {
  if (seat.out) return ["✕", exitText(seat)];
  if (cameBack) return ["↺", gettext("came back")];
  return seat.ready ? ["✓", gettext("ready")] : [];
}

/** @param {View} view */
function showActions(view) {
  const you = yourSeat(view);
  const isOver = view.phase === "over";
  byId("ready").hidden = isOver || !you || you.out || you.ready;
  // Without its clock, it would only look like one more button.
  const isAsked = !byId("ready").hidden || Boolean(you?.may_come_back);
  byId("next-round").hidden = isOver || (isAsked && view.ms_left === null);
  byId("come-back").hidden = byId("stay-out").hidden = !you?.may_come_back;
  byId("after-game").hidden = !isOver && (!you?.out || you.may_come_back);
  byId("to-standings").hidden = !deciding;
  byId("looking-back").hidden = !isOver || deciding !== null;
  byId("out-to-lobby").hidden = isOver;
  byId("review-link").hidden = !(isOver && you) || deciding !== null;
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
  setText(
    byId("come-back-note"),
    you?.may_come_back ? `${gettext("You went over.")} ${offer}` : "",
  );
  showRematch(view);
  showNextLevel(view);
  if (deciding) byId("rematch").classList.remove("button--primary");
}

function celebrate() {
  sound("chinchon");
  const pieces = Array.from({ length: skipsAnimation() ? 0 : CONFETTI }, () => {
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
