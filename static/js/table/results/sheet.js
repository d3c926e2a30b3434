/** The score sheet. A round's number opens its showdown again. */

import { byId, dialogById, fill, make, scrollToEnd, setText } from "../../dom.js";
import { gettext, signed } from "../../i18n.js";
import { avatarOf, narrowName } from "../faces.js";
import { notify } from "../notices.js";
import { page } from "../page.js";
import { resultHeadline, showdown } from "./showdown.js";

/** @import { Child } from "../../dom.js" */
/** @import { State, View } from "../protocol.js" */

const MOST_WITH_WHOLE_NAMES = 4;

let drawn = "";

/** @param {State} state */
export function showSheet({ view }) {
  const content = JSON.stringify([
    view.sheet,
    view.comebacks,
    view.seats.map((seat) => [seat.name, seat.avatar, seat.out]),
  ]);
  if (content === drawn) return;
  drawn = content;

  const isWide = view.seats.length > MOST_WITH_WHOLE_NAMES;
  const names = view.seats.map((seat) => {
    const name = make(
      "th",
      seat.out ? "sheet__out" : "",
      isWide && avatarOf(seat),
      narrowName(seat),
    );
    name.title = seat.name;
    return name;
  });
  const rounds = view.sheet.flatMap((points, index) => [
    row(roundButton(index + 1, view), points),
    ...comebackRows(index + 1, view),
  ]);
  byId("sheet").classList.toggle("score-sheet--wide", isWide);
  const totals = view.seats.map((seat) => seat.total);
  fill(
    byId("sheet"),
    make("thead", "", make("tr", "", make("th", "", gettext("Round")), ...names)),
    make("tbody", "", ...rounds),
    make("tfoot", "", row(gettext("Total"), totals)),
  );
  scrollToEnd(byId("sheet-scroll"));
}

/**
 * @param {Child} title
 * @param {(number | null)[]} points
 */
function row(title, points) {
  const cells = points.map((each) => make("td", "", each === null ? "–" : signed(each)));
  return make("tr", "", make("th", "", title), ...cells);
}

/**
 * With these a column adds up to its total.
 * @param {number} round
 * @param {View} view
 */
function comebackRows(round, view) {
  const back = view.comebacks.filter((each) => each.round === round);
  const cells = view.seats.map((_, number) => {
    const own = back.find(({ seat }) => seat === number);
    return make("td", "", own && signed(own.points));
  });
  const title = make("th", "", gettext("Return"));
  return back.length ? [make("tr", "sheet__comeback", title, ...cells)] : [];
}

/**
 * @param {number} number
 * @param {View} view
 */
function roundButton(number, view) {
  const button = make("button", "sheet__round", String(number));
  button.ariaLabel = gettext("Show the hands of round %(number)s", { number });
  button.addEventListener("click", () => openRound(number, view));
  return button;
}

/**
 * @param {number} number
 * @param {View} view
 */
export async function openRound(number, view) {
  const response = await fetch(`/tables/${page.code}/rounds/${number}.json`).catch(() => null);
  if (!response?.ok) return notify(gettext("This could not be loaded. Try again."));
  const result = await response.json();
  const title = gettext("Round %(number)s", { number });
  setText(byId("old-round-title"), `${title} · ${resultHeadline(result, view)}`);
  fill(byId("old-round-hands"), showdown(result, view));
  dialogById("old-round").showModal();
}
