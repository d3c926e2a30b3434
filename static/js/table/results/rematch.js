/** The offers of a rematch and of the next level, and where the other players are. */

import { all, byId, setText } from "../../dom.js";
import { gettext, ngettext } from "../../i18n.js";
import { isYou, page } from "../page.js";

/** @import { Table, View } from "../protocol.js" */

let expiryTimer = 0;

/** @param {View} view */
export function showRematch(view) {
  const { rematch, rematch_offered: isOffered, awaited, newcomers } = view.table;
  const isPlayer = view.phase === "over" && view.you !== null;
  const hasAsked = rematch.some((seat) => seat === view.you);
  const msLeft = view.rematch_ms_left;
  byId("rematch").hidden = !(isPlayer && (hasAsked || (isOffered && msLeft !== 0)));
  clearTimeout(expiryTimer);
  if (msLeft) expiryTimer = setTimeout(() => showRematch({ ...view, rematch_ms_left: 0 }), msLeft);

  const asking = rematch.filter((seat) => seat !== view.you);
  const names = asking.map((seat) => view.seats[seat].name).join(", ");
  const late = view.phase === "over" && others(newcomers).join(", ");
  // A private game's record is for its players, and not for those who watched it end.
  if (view.you === null && view.table.access !== "anyone" && !view.table.shared_deals)
    for (const link of all(byId("looking-back"), "[href*=replay], [data-check-deals]"))
      link.remove();
  const absent = awaited.filter(({ name, where }) => name !== page.viewer && where !== "here");
  const notes = [
    view.phase === "over" && names && gettext("Asking for a rematch: %(names)s", { names }),
    late && gettext("New for the next game: %(names)s", { names: late }),
    ...(isPlayer ? absent.map(whereabouts) : []),
  ];
  setText(byId("rematch-note"), notes.filter(Boolean).join(" · "));
}

/** @param {string[]} names */
export function others(names) {
  return names.filter((name) => name !== page.viewer);
}

/** @param {Table["awaited"][number]} player */
export function whereabouts({ name, where }) {
  if (where === "here") return gettext("%(name)s has not answered yet.", { name });
  if (where === "left") return gettext("%(name)s is not here.", { name });
  if (where === "elsewhere") return gettext("%(name)s has gone to another table.", { name });
  return gettext("%(name)s can no longer come.", { name });
}

/**
 * The running score of a series of rematches.
 * @param {View["seats"][number]} seat
 */
export function winsText({ series_wins: wins }) {
  return wins === null ? "" : ngettext("%(count)s win", "%(count)s wins", wins);
}

/** @param {View} view */
export function seriesText({ seats }) {
  if (seats.every((seat) => seat.series_wins === null)) return "";
  const winners = seats.filter((seat) => seat.series_wins || seats.length === 2);
  // The marks keep a name that reads from the right apart from the numbers.
  const score = winners.map((seat) => `\u2068${seat.name}\u2069\u00a0(${seat.series_wins})`);
  return score.length ? gettext("Wins so far: %(score)s", { score: score.join(" · ") }) : "";
}

/**
 * After a win against computers alone.
 * @param {View} view
 */
export function showNextLevel(view) {
  const levels = Object.keys(page.faces);
  const beaten = view.seats.filter((seat) => seat.short_name).map((seat) => seat.computer ?? "");
  const next = levels[Math.max(...beaten.map((level) => levels.indexOf(level))) + 1];
  const hasWon = view.phase === "over" && view.table.practice && isYou(view, view.winner);
  const buttons = all(byId("outcome"), "[data-next-level]");
  for (const button of buttons) button.hidden = !(hasWon && button.dataset.nextLevel === next);
  const isOffered = buttons.some((button) => !button.hidden);
  byId("rematch").classList.toggle("button--primary", !isOffered);
}
