/** Who took a player out of a game, in words. */

import { gettext } from "../i18n.js";

/**
 * @param {import("./protocol.js").Seat} seat
 * @param {boolean} isYours
 * @returns {string} nothing for a player whom no organiser or moderator removed
 */
export function removalText({ put_out_by: by, name }, isYours) {
  if (by === "moderators") return gettext("The moderators removed %(name)s.", { name });
  if (by !== "organiser") return "";
  return isYours
    ? gettext("The organiser removed you from the tournament.")
    : gettext("The organiser removed %(name)s from the tournament.", { name });
}
