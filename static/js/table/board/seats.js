/** Draws the players around the table. */

import { all, byId, fill, make, picture, setText } from "../../dom.js";
import { gettext, signed } from "../../i18n.js";
import { avatarOf, partsOf } from "../faces.js";
import { BACK, cardCorner, cardPicture } from "./cards.js";
import { spotOf } from "./flights.js";
import { byRank } from "./order.js";

/** @import { Seat, View } from "../protocol.js" */

/** By the number of players, where each sits: the viewer first, then clockwise. */
const SIDES = [
  ["near"],
  ["near", "top"],
  ["near", "left", "right"],
  ["near", "left", "top", "right"],
  ["near", "left", "top", "top", "right"],
  ["near", "left", "top", "top", "top", "right"],
  ["near", "left", "left", "top", "top", "right", "right"],
  ["near", "left", "left", "top", "top", "top", "right", "right"],
];
const MOST_WITH_A_SIDE_EACH = 4;

/** @param {number} number */
function seatElement(number) {
  return all(byId("seats"), `[data-seat="${number}"]`)[0];
}

/**
 * Where a seat's cards are.
 * @param {number} number
 */
export function seatSpot(number) {
  const spot = spotOf(all(seatElement(number), ".seat__cards")[0]);
  return { ...spot, width: Math.min(spot.width, 44) };
}

/** @param {View} view */
export function showSeats(view) {
  const count = view.phase === "waiting" ? 0 : view.seats.length;
  const seating = `${count} from ${view.you ?? 0}`;
  if (byId("seats").dataset.seating !== seating) {
    byId("seats").dataset.seating = seating;
    placeSeats(view, count);
  }
  for (let number = 0; number < count; number++) showSeat(seatElement(number), view, number);
}

/**
 * @param {View} view
 * @param {number} count
 */
function placeSeats(view, count) {
  const isCrowded = count > MOST_WITH_A_SIDE_EACH;
  const sides = isCrowded ? ["left", "top", "right"] : [];
  const benches = new Map(sides.map((side) => [side, make("div", `bench bench--${side}`)]));
  byId("play").classList.toggle("play--crowded", isCrowded);
  fill(byId("seats"));
  (SIDES[count - 1] ?? []).forEach((side, step) => {
    const number = ((view.you ?? 0) + step) % count;
    const seat = emptySeat(view.seats[number], number);
    if (!benches.has(side)) seat.dataset.side = side;
    (benches.get(side) ?? byId("seats")).append(seat);
  });
  byId("seats").append(...benches.values());
}

/**
 * @param {Seat} player
 * @param {number} number
 */
function emptySeat(player, number) {
  const computer = make("span", "seat__computer", picture("icons", "computer", "icon"));
  const arrow = make("span", "seat__arrow", picture("icons", "arrow", ""));
  const cross = make("span", "seat__cross", picture("icons", "close", ""));
  for (const mark of [computer, arrow, cross]) mark.role = "img";
  arrow.ariaLabel = gettext("Their turn");
  cross.ariaLabel = gettext("Out of the game");
  const plate = make("button", "seat__plate", avatarOf(player), computer);
  plate.append(make("bdi", "seat__name"), make("span", "seat__total"), make("span", "seat__time"));
  const foot = make("div", "seat__foot", arrow, make("span", "seat__note"));
  const seat = make("div", "seat", make("div", "seat__cards"), cross, plate, foot);
  seat.dataset.seat = String(number);
  return seat;
}

/**
 * @param {HTMLElement} element
 * @param {View} view
 * @param {number} number
 */
function showSeat(element, view, number) {
  const seat = view.seats[number];
  const isYou = number === view.you;
  /** @param {string} name */
  const part = (name) => all(element, `.seat__${name}`)[0];
  element.classList.toggle("seat--turn", view.turn === number);
  element.classList.toggle("seat--yours", isYou);
  element.classList.toggle("seat--out", seat.out);
  part("plate").dataset.player = seat.name;
  part("name").classList.toggle("computer-name", Boolean(seat.short_name));
  if (!seat.short_name) setText(part("name"), seat.name);
  else if (part("name").textContent !== seat.short_name)
    fill(part("name"), ...partsOf(seat.short_name));
  fill(part("total"), totalOf(view, seat));
  part("arrow").hidden = isYou || view.turn !== number;
  part("cross").hidden = !seat.out;

  const hidden = Array.from({ length: seat.cards }, () => BACK);
  const cards = isYou ? [] : seat.cards && seat.open ? byRank(seat.open) : hidden;
  if (part("cards").dataset.shows !== cards.join()) {
    part("cards").dataset.shows = cards.join();
    part("cards").classList.toggle("seat__cards--open", cards.length > 0 && cards[0] !== BACK);
    fill(part("cards"), ...cards.map((card, index) => inFan(card, index, cards.length)));
  }
  part("computer").hidden = !(seat.computer || seat.bot);
  part("computer").title = part("computer").ariaLabel = computerText(seat);
  const isStoodIn = seat.computer && (seat.member || seat.guest);
  // A bot leaves a paused game until it is called.
  const isMissed = !(seat.online || (seat.bot && view.paused));
  const isAway = (isMissed || Boolean(isStoodIn)) && !seat.out && !isYou && view.phase !== "over";
  part("note").classList.toggle("seat__note--warning", isAway);
  const away = seat.computer ? gettext("A computer stands in") : gettext("Connection lost");
  const [words, card] = isAway ? [away] : isYou ? [] : note(view, number);
  fill(part("note"), words && make("span", "seat__words", words), card && cardCorner(card));
}

/**
 * @param {string} name
 * @param {number} index
 * @param {number} count
 */
function inFan(name, index, count) {
  const card = cardPicture(name);
  card.style.setProperty("--place", String(index - (count - 1) / 2));
  return card;
}

/**
 * Why the player is out, or the card that they last took from the discard pile.
 * @param {View} view
 * @param {number} number
 * @returns {[words?: string, card?: string]}
 */
function note(view, number) {
  if (view.seats[number].out) return [exitText(view.seats[number])];
  const last = view.moves.findLast((move) => move.seat === number && move.type === "draw");
  if (!last?.card || (view.turn === number && view.phase === "draw"))
    return view.seats[number].bot ? [computerText(view.seats[number])] : [];
  return [gettext("Took"), last.card];
}

/** @param {Seat} seat */
export function computerText({ computer, owner }) {
  if (owner) return gettext("%(owner)s's bot", { owner });
  if (!computer) return "";
  if (computer === "easy") return gettext("Computer, easy");
  return computer === "expert" ? gettext("Computer, expert") : gettext("Computer, normal");
}

/** @param {Seat} seat */
export function exitText(seat) {
  if (seat.left_behind) return gettext("Was away");
  if (seat.put_out_by) return gettext("Removed");
  if (seat.exit === "resigned") return gettext("Resigned");
  return seat.exit === "forfeited" ? gettext("Out of time") : gettext("Above the maximum");
}

/**
 * A player's total, against the limit if the game has one.
 * @param {View} view
 * @param {Seat} seat
 * @param {number} before the total from which its bar grows
 */
export function totalOf({ table }, seat, before = seat.total) {
  const total = make("span", "total", make("b", "", signed(seat.total)));
  total.classList.toggle("total--danger", seat.in_danger);
  total.classList.toggle("total--out", seat.out);
  if (table.limit <= 1) return total;
  total.append(make("small", "", `/${table.limit}`));
  if (seat.in_danger) total.append(make("span", "unseen", ` ${gettext("Near the maximum")}`));
  /** @param {number} points */
  const share = (points) => String(Math.max(0, Math.min(1, points / table.limit)));
  total.style.setProperty("--share", share(seat.total));
  total.style.setProperty("--share-before", share(before));
  return total;
}
