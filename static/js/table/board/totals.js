/** A player's total, against the limit if the game has one. */

import { make } from "../../dom.js";
import { gettext, signed } from "../../i18n.js";

/** @import { Seat, View } from "../protocol.js" */

/**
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
