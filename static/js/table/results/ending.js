/** The end of a game: the standings, the course of the totals, and its best moment. */

import { byId, fill, make, makeSvg, setText } from "../../dom.js";
import { gettext, signed } from "../../i18n.js";
import { exitText } from "../board/seats.js";
import { avatarOf } from "../faces.js";
import { isYou } from "../page.js";
import { totalsChart } from "./chart.js";
import { seriesText } from "./rematch.js";
import { openRound } from "./sheet.js";
import { wrappingName } from "./showdown.js";

/** @import { Moment, View } from "../protocol.js" */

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
  if (view.winner === null) return gettext("The game was stopped. Nobody wins.");
  if (isYou(view, view.winner)) return gettext("You win!");
  return gettext("%(name)s wins.", { name: view.seats[view.winner].name });
}

/**
 * What decided the game.
 * @param {View} view
 */
export function reasonFor({ stopped_by: by, table, result, seats, winner }) {
  if (by === "server") return gettext("A moderator stopped it.");
  if (by === "clock")
    return table.seconds
      ? gettext("All players were missing their turns.")
      : gettext("Nobody had moved for too long.");
  if (result?.chinchon) return gettext("A Chinchón wins at once.");
  const rivals = seats.filter((seat, number) => number !== winner && (seat.place ?? 0) <= 2);
  if (rivals.every(({ exit }) => exit === "resigned" || exit === "forfeited"))
    return gettext("Nobody else is left in the game.");
  return table.limit > 1
    ? gettext("Whoever went above %(limit)s is out.", { limit: table.limit })
    : gettext("The fewest points win.");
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
