/** The table before its game starts. */

import { byId, fill, make, picture, setText } from "../../dom.js";
import { load } from "../../fragments.js";
import { gettext, ngettext } from "../../i18n.js";
import { avatarOf } from "../board/avatar.js";
import { computerText } from "../board/seats.js";
import { whereabouts, winsText } from "./rematch.js";

/** @import { View } from "../protocol.js" */

let seatsTaken = 0;

/** @param {View} view */
export function showWaiting(view) {
  byId("waiting").hidden = view.phase !== "waiting";
  if (view.phase !== "waiting") {
    // Without its address the list is no longer kept up to date.
    delete byId("invited").dataset.source;
    return;
  }
  if (view.you !== null && view.seats.length !== seatsTaken) load(byId("invited"));
  seatsTaken = view.seats.length;

  const free = view.table.seats - view.seats.length;
  const isHost = view.you !== null && view.you === view.table.host;
  const title = free
    ? ngettext("Waiting for %(count)s more player", "Waiting for %(count)s more players", free)
    : gettext("Waiting for everyone to open the table");
  setText(byId("waiting-title"), title);
  const empty = Array.from({ length: free }, (_, index) => {
    const awaited = view.table.awaited[index];
    return make("li", "chair chair--free", awaited ? whereabouts(awaited) : gettext("Free seat"));
  });
  fill(byId("chairs"), ...view.seats.map((_, number) => chair(view, number)), ...empty);

  byId("sit").hidden = view.you !== null || !free || view.cannot_sit !== null;
  byId("cannot-sit").hidden = !view.cannot_sit;
  setText(byId("cannot-sit"), view.cannot_sit ?? "");
  byId("waiting-invite").hidden = view.you === null || !free;
  const allHere = view.seats.every((seat) => seat.online);
  byId("start").hidden = !isHost || view.seats.length < 2 || !free || !allHere;
  byId("add-computer").hidden = !isHost || !free;
  byId("cancel").hidden = !isHost;
  byId("leave").hidden = view.you === null || isHost;
}

/**
 * @param {View} view
 * @param {number} number
 */
function chair(view, number) {
  const seat = view.seats[number];
  const notes = [
    seat.rating ?? computerText(seat),
    number === view.table.host && gettext("host"),
    !seat.online && gettext("away"),
    winsText(seat),
  ];
  const note = make("small", "", notes.filter(Boolean).join(" · "));
  const name = make("button", "who", avatarOf(seat), make("bdi", "", seat.name));
  name.dataset.player = seat.name;
  const mayRemove = view.you !== null && view.you === view.table.host && number !== view.you;
  const element = make("li", "chair", name, note, mayRemove && removeButton(seat));
  element.dataset.seat = String(number);
  return element;
}

/** @param {View["seats"][number]} seat */
function removeButton({ name, computer }) {
  const button = make("button", "icon-button chair__remove", picture("icons", "close", "icon"));
  Object.assign(button, { name: "name", value: name });
  button.ariaLabel = gettext("Remove %(name)s", { name });
  if (!computer)
    button.dataset.asks = gettext("Remove %(name)s? Only your invitation lets them back.", {
      name,
    });
  button.setAttribute("form", "remove-player");
  return button;
}
