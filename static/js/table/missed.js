/** Tells a player who was away all that happened without them, until they act again. */

import { make } from "../dom.js";
import { gettext, ngettext, signed } from "../i18n.js";
import { cardName } from "./board/cards.js";
import { keepInSight } from "./notices.js";
import { memorize, memory, page } from "./page.js";
import { openRound } from "./panels/sheet.js";
import { yourSeat } from "./protocol.js";

/** @import { View } from "./protocol.js" */

/**
 * @typedef {object} Turn
 * @property {number} round
 * @property {"discard" | "close"} type
 * @property {"clock" | "computer"} by
 * @property {string | null} drawn null if the player had drawn in time
 * @property {string} card
 */

export class Missed {
  /** @type {View | null} */
  #view = null;
  #askedAbout = "";
  #told = "";
  #request = Symbol();

  constructor() {
    document.addEventListener("visibilitychange", () => this.#view && this.show(this.#view));
  }

  /** After a reconnect, which may hide any number of turns. */
  askAgain() {
    this.#askedAbout = "";
    if (this.#view) this.show(this.#view);
  }

  /** @param {View} view */
  show(view) {
    this.#view = view;
    const you = yourSeat(view);
    if (!you || view.phase === "waiting" || view.phase === "over") return this.#tell([], true);
    if (you.exit === "forfeited") {
      const sentence = gettext("You missed too many turns, and are out of the game.");
      return this.#tell([make("b", "", sentence)], true);
    }
    if (you.left_behind) {
      const sentence = gettext("You were away, so the others went on without you.");
      return this.#tell([make("b", "", sentence)], true);
    }
    const seen = memory().resultsSeen ?? [];
    if (view.phase === "result" && !view.paused && !document.hidden && !seen.includes(view.round))
      memorize({ resultsSeen: [...seen, view.round] });
    // Asking has the server replay the whole game, so it is spared where no computer has played.
    const { takeover, casual, practice, with_computers: withComputers } = view.table;
    const mayBeStoodIn = takeover || (casual && withComputers && !practice);
    // An act may also come from another tab or device, and shows here only in the view.
    const act = view.moves.findLast((move) => move.seat === view.you && !move.missed);
    const about = [
      you.misses,
      you.computer,
      mayBeStoodIn,
      view.round,
      this.#told && [act?.seq, you.ready],
    ].join();
    if (about === this.#askedAbout) return;
    this.#askedAbout = about;
    if (this.#told || you.misses || mayBeStoodIn || unseenRounds(view, 0).length) this.#ask(view);
  }

  /** @param {View} view */
  async #ask(view) {
    const request = Symbol();
    this.#request = request;
    const response = await fetch(`/tables/${page.code}/missed.json`, {
      headers: { Accept: "application/json" },
    }).catch(() => null);
    const missed = response?.ok ? await response.json() : null;
    if (request !== this.#request) return;
    if (missed) this.#tell(report(view, missed.turns, unseenRounds(view, missed.rounds_seen)));
    else this.#askedAbout = "";
  }

  /**
   * @param {HTMLElement[]} parts
   * @param {boolean} isFinal
   */
  #tell(parts, isFinal = false) {
    if (isFinal) this.#request = Symbol();
    const text = parts.map((part) => part.textContent).join(" ");
    // The same again would bring back what the player has put aside.
    if (text !== this.#told) keepInSight(parts);
    this.#told = text;
  }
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
  button.addEventListener("click", () => openRound(round, view));
  return make("span", "", `${sentence} `, button);
}
