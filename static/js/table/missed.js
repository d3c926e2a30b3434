/** Tells a player who was away all that happened without them, until they act again. */

import { make, targetOf } from "../dom.js";
import { gettext, ngettext, signed } from "../i18n.js";
import { cardName } from "./board/cards.js";
import { showLasting } from "./notices.js";
import { memorize, memory, page } from "./page.js";
import { yourSeat } from "./protocol.js";
import { removalText } from "./removals.js";
import { openRound } from "./results/sheet.js";

/** @import { State, View } from "./protocol.js" */

/**
 * @typedef {object} Turn
 * @property {number} round
 * @property {"discard" | "close"} type
 * @property {"clock" | "computer"} by
 * @property {string | null} drawn null if the player had drawn in time
 * @property {string} card
 */

/** @type {State | null} */
let lastState = null;
let cacheKey = "";
let shownText = "";
let latestRequest = Symbol();

export function bindMissed() {
  document.addEventListener("visibilitychange", () => lastState && showMissed(lastState));
  document.addEventListener("click", (event) => {
    const round = targetOf(event, "[data-missed-round]")?.dataset.missedRound;
    if (round && lastState) openRound(Number(round), lastState.view);
  });
}

/** After a reconnect, which may hide any number of turns. */
export function recheckMissed() {
  cacheKey = "";
  if (lastState) showMissed(lastState);
}

/** @param {State} state */
export function showMissed(state) {
  const { view } = state;
  lastState = state;
  const you = yourSeat(view);
  if (!you || view.phase === "waiting" || view.phase === "over") return showFinal("");
  if (you.exit === "forfeited")
    return showFinal(gettext("You missed too many turns, and are out of the game."));
  if (removalText(you, true)) return showFinal(removalText(you, true));
  if (you.left_behind)
    return showFinal(gettext("You were away, so the others went on without you."));
  const seen = memory().resultsSeen ?? [];
  if (view.phase === "result" && !view.paused && !document.hidden && !seen.includes(view.round))
    memorize({ resultsSeen: [...seen, view.round] });
  // Asking has the server replay the whole game, so it is spared where no computer has played.
  const { takeover, casual, practice, with_computers: withComputers } = view.table;
  const mayBeStoodIn = takeover || (casual && withComputers && !practice);
  // An act may also come from another tab or device, and shows here only in the view.
  const act = view.moves.findLast((move) => move.seat === view.you && !move.missed);
  const progress = shownText && [act?.seq, you.ready];
  const key = [you.misses, you.computer, mayBeStoodIn, view.round, progress].join();
  if (key === cacheKey) return;
  cacheKey = key;
  if (shownText || you.misses || mayBeStoodIn || unseenRounds(view, 0).length) fetchMissed(view);
}

/** @param {View} view */
async function fetchMissed(view) {
  const request = Symbol();
  latestRequest = request;
  const response = await fetch(`/tables/${page.code}/missed.json`, {
    headers: { Accept: "application/json" },
  }).catch(() => null);
  const missed = response?.ok ? await response.json() : null;
  if (request !== latestRequest) return;
  if (missed) show(report(view, missed.turns, unseenRounds(view, missed.rounds_seen)));
  else cacheKey = "";
}

/** @param {string} sentence which no answer that is still on its way may replace */
function showFinal(sentence) {
  latestRequest = Symbol();
  show(sentence ? [make("b", "", sentence)] : []);
}

/** @param {HTMLElement[]} parts */
function show(parts) {
  const text = parts.map((part) => part.textContent).join(" ");
  // The same again would bring back what the player has put aside.
  if (text !== shownText) showLasting(parts);
  shownText = text;
}

/**
 * The player's earlier rounds whose result this browser has not shown.
 * @param {View} view
 * @param {number} after
 */
function unseenRounds(view, after) {
  const seen = memory().resultsSeen ?? [];
  return view.sheet
    .flatMap((points, index) => (points[view.you ?? 0] === null ? [] : [index + 1]))
    .filter((round) => round > after && round < view.round && !seen.includes(round));
}

/**
 * @param {View} view
 * @param {Turn[]} turns
 * @param {number[]} rounds
 */
function report(view, turns, rounds) {
  const late = turns.filter((turn) => turn.by === "clock");
  const inOrder = [
    ...late.map((turn) => ({ round: turn.round, part: make("span", "", turnText(turn)) })),
    ...rounds.map((round) => ({ round, part: resultOf(round, view) })),
  ].toSorted((one, other) => one.round - other.round);
  const stoodIn = turns.length - late.length;
  const byComputer = ngettext(
    "A computer played %(count)s turn for you.",
    "A computer played %(count)s turns for you.",
    stoodIn,
  );
  const warning = ngettext(
    "You lose the game if you miss %(count)s more turn, unless the others are away too.",
    "You lose the game if you miss %(count)s more turns, unless the others are away too.",
    yourSeat(view)?.misses_left ?? 0,
  );
  return [
    ...(stoodIn ? [make("span", "", byComputer)] : []),
    ...inOrder.map(({ part }) => part),
    ...(late.length && !yourSeat(view)?.out ? [make("b", "", warning)] : []),
  ];
}

/** @param {Turn} turn */
function turnText({ type, drawn, card }) {
  if (type === "close") return gettext("Your time ran out, so the round was closed for you.");
  const values = { card: cardName(card), drawn: cardName(drawn ?? card) };
  return drawn && drawn !== card
    ? gettext(
        "Your time ran out, so %(drawn)s was drawn and %(card)s was discarded for you.",
        values,
      )
    : gettext("Your time ran out, so %(card)s was discarded for you.", values);
}

/**
 * @param {number} round
 * @param {View} view
 */
function resultOf(round, view) {
  const points = signed(view.sheet[round - 1][view.you ?? 0] ?? 0);
  const sentence = gettext("Round %(round)s ended. Your points in it: %(points)s.", {
    round,
    points,
  });
  const button = make("button", "notice__link", gettext("Show the hands"));
  button.dataset.missedRound = String(round);
  return make("span", "", `${sentence} `, button);
}
