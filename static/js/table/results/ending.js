/** The end of a game: the standings, the course of the totals, and its best moment. */

import { byId, fill, make, makeSvg, setText } from "../../dom.js";
import { gettext, signed } from "../../i18n.js";
import { exitText } from "../board/seats.js";
import { avatarOf } from "../faces.js";
import { isYou } from "../page.js";
import { removalText } from "../removals.js";
import { totalsChart } from "./chart.js";
import { seriesText } from "./rematch.js";
import { openRound } from "./sheet.js";
import { wrappingName } from "./showdown.js";

/** @import { Ending, Moment, View } from "../protocol.js" */

/** @param {View} view */
export function showEnding(view) {
  const hasCourse = view.sheet.length > 1;
  const seats = [...view.seats.keys()].toSorted(
    (one, other) => (view.seats[one].place ?? 0) - (view.seats[other].place ?? 0),
  );
  fill(byId("standings"), ...seats.map((seat) => rowOf(view, seat, hasCourse)));
  byId("course").hidden = !hasCourse;
  fill(byId("course"), ...totalsChart(view));
  setText(byId("series"), seriesText(view));

  const moment = view.story?.best_moment;
  byId("best-moment").hidden = !moment;
  if (moment) setText(byId("best-moment-text"), inWords(moment, view));
  byId("best-moment").onclick = () => moment && openRound(moment.round, view);
  byId("last-hands").hidden = !view.sheet.length;
  byId("last-hands").onclick = () => openRound(view.sheet.length, view);
}

/** @param {View} view */
export function verdict(view) {
  if (view.table.overruled) return gettext("The organiser changed this result.");
  if (view.winner === null) return gettext("The game was stopped. Nobody wins.");
  if (isYou(view, view.winner)) return gettext("You win!");
  return gettext("%(name)s wins.", { name: view.seats[view.winner].name });
}

/**
 * What decided the game.
 * @param {View} view
 */
export function reasonFor(view) {
  const { ending } = view;
  if (!ending || view.table.overruled) return "";
  return ending.tie_break ? tieBreakText(ending.tie_break) : causeText(ending, view);
}

/**
 * @param {Ending} ending
 * @param {View} view
 */
function causeText({ cause, seat }, view) {
  const values = { name: view.seats[seat ?? 0].name, limit: view.table.limit };
  const isYours = isYou(view, seat);
  switch (cause) {
    case "chinchon":
      return gettext("A Chinchón wins at once.");
    case "above_limit":
      return gettext("Whoever went above %(limit)s is out.", values);
    case "all_above_limit":
      return gettext("All who were left went above %(limit)s, so the lowest total wins.", values);
    case "fewest_points":
      return gettext("The fewest points win.");
    case "resigned":
      return (
        removalText(view.seats[seat ?? 0], isYours) ||
        (isYours ? gettext("You resigned.") : gettext("%(name)s resigned.", values))
      );
    case "forfeited":
      return isYours
        ? gettext("You ran out of time too often.")
        : gettext("%(name)s ran out of time too often.", values);
    case "left_behind":
      return isYours
        ? gettext("You were away, so the others went on without you.")
        : gettext("%(name)s was away, and the game was ended without them.", values);
    case "all_absent":
      return gettext("All players were missing their turns.");
    case "expired":
      return gettext("It was not finished in the time allowed.");
    case "stopped":
      return view.table.assigned
        ? gettext("The tournament’s organiser or a moderator stopped it.")
        : gettext("A moderator stopped it.");
  }
}

/** @param {NonNullable<Ending["tie_break"]>} rule */
function tieBreakText(rule) {
  switch (rule) {
    case "last_round":
      return gettext("The totals are tied, so the better last round wins.");
    case "closer":
      return gettext("The totals are tied, so the player who closed wins.");
    case "after_closer":
      return gettext("The totals are tied, so whoever plays sooner after the closer wins.");
    case "lead":
      return gettext("The totals are tied and nobody closed, so whoever played first wins.");
  }
}

/**
 * @param {View} view
 * @param {number} number
 * @param {boolean} hasCourse
 */
function rowOf(view, number, hasCourse) {
  const seat = view.seats[number];
  const place = make("b", "place", String(seat.place ?? "–"));
  place.title = gettext("Place");
  place.classList.toggle("place--behind", number !== view.winner);
  const points = seat.rating_change;
  const change = points !== null && (points < 0 ? signed(points) : `+${points}`);
  const notes = [
    seat.out && seat.exit !== "above_limit" && exitText(seat),
    change && gettext("rating %(change)s", { change }),
  ];
  const note = make("small", "standing", notes.filter(Boolean).join(" · "));
  const who = make("span", "hand__who", wrappingName(seat.name), hasCourse && keyOf(number), note);
  const total = make("b", "placing__total", signed(seat.total));
  total.classList.toggle("placing__total--above", seat.exit === "above_limit");
  const row = make("li", "placing", place, avatarOf(seat), who, total);
  row.classList.toggle("placing--winner", number === view.winner);
  row.classList.toggle("placing--yours", number === view.you);
  row.dataset.seat = String(number);
  return row;
}

/** @param {number} seat */
function keyOf(seat) {
  const key = makeSvg("svg", { class: "placing__key", "aria-hidden": "true" });
  key.append(makeSvg("path", { d: "M0 4H24", class: `series-${seat}` }));
  return key;
}

/**
 * @param {Moment} moment
 * @param {View} view
 */
function inWords({ kind, seat, round, points = 0, against = 0 }, view) {
  const { name } = view.seats[seat];
  const values = { name, round, points: signed(points), against: signed(against) };
  if (kind === "chinchon") return gettext("%(name)s makes a Chinchón in round %(round)s.", values);
  return kind === "turnaround"
    ? gettext(
        "%(name)s is behind after round %(round)s, %(points)s to %(against)s, and still wins.",
        values,
      )
    : gettext("In round %(round)s, %(name)s scores %(points)s against %(against)s.", values);
}
