/** The screen after a round, and after the game. */

import { byId, fill, make, setText } from "../../dom.js";
import { gettext, signed } from "../../i18n.js";
import { isStill } from "../board/flights.js";
import { exitText } from "../board/seats.js";
import { speak } from "../notices.js";
import { isYou } from "../page.js";
import { yourSeat } from "../protocol.js";
import { sound } from "../sounds.js";
import { showRematch } from "./rematch.js";
import { resultHeadline, showdown } from "./showdown.js";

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
  fill(
    byId("outcome-hands"),
    view.result && showdown(view.result, view, (seat) => standing(view, seat)),
    isOver && otherPlaces(view),
  );
  showActions(view);
  if (
    hadFocus &&
    (document.activeElement === document.body || document.activeElement?.closest("[hidden]"))
  )
    byId("outcome-title").focus();

  if (before?.phase === view.phase && before.round === view.round) return;
  if (!document.activeElement?.closest("#panel, dialog, .stepper")) byId("outcome-title").focus();
  // Where the hands must scroll, the player's own is the one not to miss.
  byId("outcome-hands").querySelector(".hand--yours")?.scrollIntoView({ block: "nearest" });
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
  const notes = [gettext("total %(points)s", { points: signed(seat.total) })];
  if (seat.rating_change !== null) {
    const change = seat.rating_change < 0 ? signed(seat.rating_change) : `+${seat.rating_change}`;
    notes.push(gettext("rating %(change)s", { change }));
  }
  if (seat.out) notes.push(exitText(seat));
  else if (seat.came_back && view.phase === "result") notes.push(gettext("came back"));
  else if (seat.ready && view.phase === "result") notes.push(gettext("✓ ready"));
  const place =
    view.phase === "over" && seat.place !== null && make("b", "place", String(seat.place));
  if (place) place.title = gettext("Place");
  const cross = seat.out && make("b", "standing__cross", "✕ ");
  return make("span", "standing", place, cross, notes.join(" · "));
}

/**
 * The players whose hands are not laid out.
 * @param {View} view
 */
function otherPlaces(view) {
  const rows = [...view.seats.entries()]
    .filter(([number]) => !view.result?.players[number])
    .toSorted(([, one], [, other]) => (one.place ?? 0) - (other.place ?? 0))
    .map(([number, seat]) =>
      make("li", "hand hand__head", make("bdi", "hand__name", seat.name), standing(view, number)),
    );
  return rows.length > 0 && make("ul", "showdown", ...rows);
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
  const offer = gettext(
    "You may come back once, with a total of %(points)s. Without an answer you stay out.",
    { points: signed(view.come_back_at ?? 0) },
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
