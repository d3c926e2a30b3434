/** Whose turn it is, and what the player can do. */

import { all, byId, setText } from "../../dom.js";
import { gettext, ngettext } from "../../i18n.js";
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
  for (const mark of all(document, "#your-turn, #panel-turn")) mark.hidden = !step;
  byId("close").hidden = !(mayMove && view.close_with.length);
  byId("close").classList.toggle("close--chinchon", view.chinchon_with.length > 0);
  byId("confirm").hidden = !hasChosen;
  byId("confirm").dataset.step = step;
  setText(byId("prompt"), isPileChosen ? howToFinishDrawing() : sentence(view, step));
  showRound(view);
}

/** @param {View} view */
export function showRound({ round, table }) {
  const number = table.rounds ? `${round}/${table.rounds}` : round;
  setText(byId("round"), round ? gettext("Round %(number)s", { number }) : "");
}

/** @param {View} view */
export function showFacts({ table, phase }) {
  const unrated = table.pair_limit_reached
    ? gettext("Unrated: these players have met too often today")
    : gettext("Unrated");
  const watching = ngettext("%(count)s watching", "%(count)s watching", table.watching);
  const facts = [table.rated ? gettext("Rated") : unrated, table.watching > 0 && watching];
  setText(byId("table-facts"), facts.filter(Boolean).join(" · "));
  // Nobody else can open such a table, so its link would lead nowhere.
  byId("open-invite").hidden = phase !== "waiting" && isClosed(table, phase);
}

/**
 * @param {View["table"]} table
 * @param {View["phase"]} phase
 */
function isClosed({ access, watchable }, phase) {
  return phase === "over" ? access !== "anyone" : access === "invited" || !watchable;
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
