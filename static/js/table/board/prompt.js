/** Whose turn it is, and what the player can do. */

import { all, byId, setText } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { prefers } from "../preferences.js";
import { isYourTurn, yourSeat } from "../protocol.js";

/** @import { View } from "../protocol.js" */

/**
 * @param {View} view
 * @param {boolean} hasChosen a pile to draw from, or a card to discard
 * @param {boolean} mayMove false while a move is on its way
 */
export function showPrompt(view, hasChosen, mayMove) {
  const step = isYourTurn(view) ? view.phase : "";
  const isPileChosen = hasChosen && step === "draw";
  byId("felt").dataset.awaited = step;
  byId("felt").toggleAttribute("data-may-move", mayMove);
  for (const mark of all(document, "#your-turn, #panel-turn")) mark.hidden = !step;
  byId("close").hidden = !(mayMove && view.close_with.length);
  byId("close").classList.toggle("close--chinchon", view.chinchon_with.length > 0);
  byId("confirm").hidden = !hasChosen;
  byId("confirm").dataset.step = step;
  setText(byId("prompt"), isPileChosen ? howToFinishDrawing() : sentence(view, step));
}

/**
 * @param {View} view
 * @param {string} step
 */
function sentence(view, step) {
  if (view.turn === null || view.paused) return "";
  if (!step && yourSeat(view)?.out)
    return gettext("You are out. Stay and watch, or find another table.");
  if (!step) return gettext("%(name)s is playing.", { name: view.seats[view.turn].name });
  if (step === "draw") return gettext("Draw a card from either pile.");
  if (view.chinchon_with.length) return gettext("You have a Chinchón!");
  if (view.no_close === "first_turn")
    return gettext("No closing in your first turn. Discard a card.");
  if (view.no_close === "jokers") return gettext("No closing with two jokers. Discard a card.");
  return view.close_with.length
    ? gettext("Close, or discard and play on.")
    : gettext("Discard a card.");
}

function howToFinishDrawing() {
  return prefers("doubleTap") ? gettext("Tap again to draw.") : gettext("Tap your hand to draw.");
}
