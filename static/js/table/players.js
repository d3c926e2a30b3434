/** "Player information": a player's card, without leaving the game. */

import { byId, dialogById, fill, make, targetOf } from "../dom.js";
import { load } from "../fragments.js";

/** @import { View } from "./protocol.js" */

/** @param {() => View | null} currentView */
export function bindPlayerCards(currentView) {
  /** @param {string} name */
  function open(name) {
    const tabs = (currentView()?.seats ?? []).map((seat) => {
      const tab = make("button", "chip", make("bdi", "", seat.name));
      tab.dataset.player = seat.name;
      tab.ariaPressed = String(seat.name === name);
      return tab;
    });
    fill(byId("player-tabs"), ...tabs);
    load(byId("player-card"), `/players/${encodeURIComponent(name)}/card/`);
    dialogById("player").showModal();
    tabs.find((tab) => tab.dataset.player === name)?.focus();
  }

  document.addEventListener("click", (event) => {
    const name = targetOf(event, "[data-player]")?.dataset.player;
    if (name) open(name);
  });
  byId("player-info").addEventListener("click", () => {
    const view = currentView();
    const seat = view?.seats.find((_, number) => number !== view.you) ?? view?.seats[0];
    if (seat) open(seat.name);
  });
}
