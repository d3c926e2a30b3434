/** "Player information": the cards of those at the table, without leaving the game. */

import { byId, fill, make, targetOf } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { openPlainCard, openPlayerCard, openReport } from "../../player_cards.js";
import { computerText } from "../board/seats.js";
import { avatarOf } from "../faces.js";
import { page } from "../page.js";

/** @import { Seat, State } from "../protocol.js" */

/** @type {Seat[]} */
let seats = [];
let isSeated = false;

export function bindPlayerCards() {
  document.addEventListener("click", (event) => {
    const { player, line, guest } = targetOf(event, "[data-player]")?.dataset ?? {};
    if (player) open(player, line, guest);
  });
  byId("player-info").addEventListener("click", () => {
    const others = seats.filter(({ name }) => name !== page.viewer);
    const seat = others.find(({ member }) => member) ?? others[0] ?? seats[0];
    if (seat) open(seat.name);
  });
}

/** @param {State} state */
export function rememberPlayers({ view }) {
  seats = view.seats;
  isSeated = view.you !== null;
}

/**
 * @param {string} name
 * @param {string} [line] of the chat, to be reported
 * @param {string} [guest] the nickname of the guest who wrote it
 */
function open(name, line, guest) {
  const tabs = seats.map((seat) => {
    const tab = make("button", "chip", make("bdi", "", seat.name));
    tab.dataset.player = seat.name;
    tab.ariaPressed = String(seat.name === name);
    return tab;
  });
  fill(byId("player-tabs"), ...tabs);
  const seat = seats.find((each) => each.name === name);
  const mayReport = isSeated && name !== page.viewer;
  if (guest) openReport(guest, page.code, line);
  else if (seat?.guest && mayReport) openPlayerCard(seat.guest, { table: page.code });
  else if (seat && !seat.member) openPlainCard(avatarOf(seat), description(seat));
  else openPlayerCard(seat?.sent_name ?? name, { table: page.code, line });
  tabs.find((tab) => tab.dataset.player === name)?.focus();
}

/** @param {Seat} seat */
function description(seat) {
  const plain = seat.guest
    ? gettext("A guest, without an account.")
    : gettext("This player has no profile.");
  const lines =
    seat.computer && !seat.guest
      ? [computerText(seat), gettext("It sees only its own cards and what everyone sees.")]
      : [plain];
  const name = make("h3", "", make("bdi", "", seat.short_name ?? seat.name));
  return make("div", "", name, ...lines.map((line) => make("p", "faint", line)));
}
