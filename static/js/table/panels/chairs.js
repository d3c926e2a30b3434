/** The players as a list of chairs: before a game, and while it is paused. */
import { make } from "../../dom.js";
import { avatarOf } from "../board/avatar.js";

/** @import { Child } from "../../dom.js" */
/** @import { View } from "../protocol.js" */

/**
 * @param {View} view
 * @param {number} number
 * @param {(string | false | null)[]} notes
 * @param {Child} action
 */
export function chair(view, number, notes, action) {
  const seat = view.seats[number];
  const note = make("small", "", notes.filter(Boolean).join(" · "));
  const name = make("button", "who", avatarOf(seat), make("bdi", "", seat.short_name ?? seat.name));
  name.dataset.player = seat.name;
  const element = make("li", "chair", name, note, action);
  element.classList.toggle("chair--away", !seat.online);
  element.dataset.seat = String(number);
  return element;
}
