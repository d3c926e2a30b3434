/** "Player information": the cards of those at the table, without leaving the game. */

import { byId, fill, make, targetOf } from "../dom.js";
import { openPlayerCard } from "../player_cards.js";
import { page } from "./page.js";

/** @import { View } from "./protocol.js" */

/** @param {() => View | null} currentView */
export function bindPlayerCards(currentView) {
  const members = () => currentView()?.seats.filter((seat) => seat.member) ?? [];

  /**
   * @param {string} name
   * @param {string} [line] of the chat, to be reported
   */
  function open(name, line) {
    const tabs = members().map((seat) => {
      const tab = make("button", "chip", make("bdi", "", seat.name));
      tab.dataset.player = seat.name;
      tab.ariaPressed = String(seat.name === name);
      return tab;
    });
    fill(byId("player-tabs"), ...tabs);
    openPlayerCard(name, { table: page.code, line });
    tabs.find((tab) => tab.dataset.player === name)?.focus();
  }

  document.addEventListener("click", (event) => {
    const { player, line } = targetOf(event, "[data-player]")?.dataset ?? {};
    if (player && (line || members().some((seat) => seat.name === player))) open(player, line);
  });
  byId("player-info").addEventListener("click", () => {
    const seat = members().find(({ name }) => name !== page.viewer) ?? members()[0];
    if (seat) open(seat.name);
  });
}
