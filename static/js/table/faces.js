/** The players' avatars, and the names of computers and bots. The socket calls a computer "Robot". */

import { make, makeSvg, picture } from "../dom.js";
import { gettext } from "../i18n.js";
import { page } from "./page.js";

/** @import { Seat, View } from "./protocol.js" */

/**
 * A person keeps their name and avatar while a computer stands in.
 * @template {View} Shown
 * @param {Shown} view as the server sent it
 * @returns {Shown}
 */
export function withFaces(view) {
  const computers = view.seats.filter(({ name }) => page.computerSeats.includes(name));
  const seats = view.seats.map((seat) => {
    if (seat.bot)
      return { ...seat, name: markedName(seat), short_name: seat.name, sent_name: seat.name };
    const alike = computers.filter(({ computer }) => computer === seat.computer);
    const looks = page.faces[seat.computer ?? ""];
    if (!(looks && alike.includes(seat))) return seat;
    const look = looks[alike.length > 1 ? alike.indexOf(seat) + 1 : 0];
    return { ...seat, ...look, sent_name: seat.name };
  });
  const awaited = (view.table.awaited ?? []).map((each) => ({ ...each, name: markedName(each) }));
  return { ...view, seats, table: { ...view.table, awaited } };
}

/** @param {{name: string, owner?: string | null}} player */
function markedName({ name, owner }) {
  return owner ? gettext("%(name)s (%(owner)s's bot)", { name, owner }) : name;
}

/**
 * A short name's word and number. Where room is short only the word is cut, so that computers of
 * one level can still be told apart.
 * @param {string} shortName
 */
export function partsOf(shortName) {
  const [word, number] = shortName.split(/(?= \d+$)/);
  return [make("span", "computer-name__word", word), number ?? ""];
}

/**
 * For a narrow place: a computer's short name, with a sign in place of the word.
 * @param {Seat} seat
 */
export function narrowName({ name, short_name: short }) {
  if (!short) return make("bdi", "", name);
  const shown = make("bdi", "computer-name", picture("icons", "computer", "icon"));
  shown.append(...partsOf(short));
  shown.role = "img";
  shown.title = shown.ariaLabel = name;
  return shown;
}

/**
 * A round cutting from a card.
 * @param {Seat} seat
 */
export function avatarOf({ avatar }) {
  const [symbol, viewBox] = page.avatars[avatar];
  const svg = makeSvg("svg", { class: "avatar", viewBox, "aria-hidden": "true" });
  const href = `${document.body.dataset.deck}#${symbol}`;
  svg.append(makeSvg("use", { href, width: "200", height: "310" }));
  return svg;
}
