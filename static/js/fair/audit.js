/** Deals a finished game again, and compares it with what this browser saw. */

import { gettext } from "../i18n.js";
import { without } from "../table/board/twins.js";
import { glimpse } from "../table/seen_cards.js";
import { commitmentOf, shuffled, stream } from "./shuffle.js";

/** @import { Memory } from "../table/page.js" */

const MOST_SEATS_FOR_ONE_DECK = 4;

/**
 * @typedef {object} GameRecord
 * @property {string} secret
 * @property {string} commitment
 * @property {string[]} nonces
 * @property {{ranks: number[], printed_jokers?: number, decks?: number}} rules
 * @property {{seq: number, type: string, seat: number, pile?: string, card: string}[]} moves
 * @property {{seq: number, deal: {lead: number, hands: string[][], turned_up: string}}[]} rounds
 */

/**
 * @param {GameRecord} record
 * @param {Memory} memory
 * @returns {string[]} what does not hold
 */
export function audit(record, memory) {
  const faults = [];
  const promised = [record.commitment, memory.commitment ?? record.commitment];
  if (promised.some((commitment) => commitment !== commitmentOf(record.secret))) {
    faults.push(gettext("The secret is not the one that was sealed before the game."));
  }
  if (
    memory.seat !== undefined &&
    !memory.nonceWasTaken &&
    record.nonces[memory.seat] !== memory.nonce
  ) {
    faults.push(gettext("This browser's share of the shuffle was not used."));
  }
  // Any of these could be chosen after the nonces were known, to pick among many deals.
  const { computers = record.nonces.map(() => false) } = memory;
  const decks = record.nonces.length > MOST_SEATS_FOR_ONE_DECK ? 2 : (memory.decks ?? 1);
  const isSameGame =
    (!memory.deck || deckOf(record).join() === Array(decks).fill(memory.deck).join()) &&
    record.rules.ranks.every((rank, index, ranks) => !index || rank > ranks[index - 1]) &&
    record.nonces.length === computers.length &&
    record.nonces.every((nonce, seat) => !(nonce && computers[seat]));
  if (!isSameGame) faults.push(gettext("The record's deck or seats are not those of this table."));
  const isLeadRight = stream(record, "lead")(record.nonces.length) === record.rounds[0]?.deal.lead;
  const unseen = new Map(Object.entries(memory.glimpses ?? {}));
  record.rounds.forEach((_, index) => {
    if (!roundHolds(record, index, memory.seat ?? 0, unseen) || !(index || isLeadRight)) {
      const sentence = gettext("The cards of round %(number)s do not follow from the shuffle.", {
        number: index + 1,
      });
      faults.push(sentence);
    }
  });
  if (unseen.size) faults.push(gettext("The record lacks moves that this browser saw."));
  return faults;
}

/** @param {GameRecord} record */
function deckOf({ rules }) {
  const suits = [..."oceb"].flatMap((suit) => rules.ranks.map((rank) => rank + suit));
  const deck = [...suits, ...["1j", "2j"].slice(0, rules.printed_jokers ?? 0)];
  return rules.decks === 2 ? [...deck, ...deck] : deck;
}

/**
 * Moves the cards as the record says, striking out each glimpse that it meets.
 * @param {GameRecord} record
 * @param {number} index
 * @param {number} ownSeat
 * @param {Map<string, string>} glimpses by seq
 */
function roundHolds(record, index, ownSeat, glimpses) {
  const { seq, deal } = record.rounds[index];
  let stock = shuffled(record, deckOf(record), `deal:${index + 1}`);
  const hands = deal.hands.map((hand) => stock.splice(0, hand.length ? 7 : 0));
  const discards = stock.splice(0, 1);
  let holds = JSON.stringify([hands, discards[0]]) === JSON.stringify([deal.hands, deal.turned_up]);
  let restocks = 0;

  const end = record.rounds[index + 1]?.seq ?? record.moves.length + 1;
  for (const [offset, move] of record.moves.slice(seq - 1, end - 1).entries()) {
    if (move.pile === "stock" && !stock.length) {
      stock = shuffled(
        record,
        discards.splice(0, discards.length - 1),
        `restock:${index + 1}:${++restocks}`,
      );
    }
    if (move.pile)
      hands[move.seat].push(String(move.pile === "stock" ? stock.shift() : discards.pop()));
    if (move.card) {
      holds &&= hands[move.seat].includes(move.card);
      hands[move.seat] = without(hands[move.seat], [move.card]);
      if (move.type === "discard") discards.push(move.card);
    }
    const seen = glimpses.get(String(seq + offset));
    glimpses.delete(String(seq + offset));
    holds &&= seen === undefined || seen === glimpse(hands[ownSeat], discards.at(-1) ?? null);
  }
  return holds;
}
