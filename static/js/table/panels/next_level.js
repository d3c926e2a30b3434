/** After a win against computers alone, the offer to play the next level. */

import { all, byId } from "../../dom.js";
import { isYou, page } from "../page.js";

/** @import { View } from "../protocol.js" */

/** @param {View} view */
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
