/** What the server says in the table's page, and what this browser remembers of the table. */

import { pageData } from "../dom.js";
import { recall, remember } from "../storage.js";

/**
 * @type {{
 *   code: string, viewer: string, commitment: string, joker: string | null, jokerPoints: number,
 *   jokers: string[], decks: number, comesBackAgain: boolean, isNewPlayer: boolean,
 *   cardNames: Record<string, string>, avatars: Record<string, [symbol: string, window: string]>,
 *   computerSeats: string[],
 *   faces: Record<string, {name: string, short_name: string, avatar: string}[] | undefined>
 * }}
 */
export const page = pageData("table-data");

/**
 * A replay is seen from a seat, but not always by its player.
 * @param {import("./protocol.js").View} view
 * @param {number | null} seat
 */
export function isYou(view, seat) {
  return seat !== null && seat === view.you && view.seats[seat].name === page.viewer;
}

const TABLES_REMEMBERED = 30;

/** @typedef {{key: string, text: string, phrase?: string}} Unsent a chat line on its way */

/**
 * @typedef {object} Memory
 * @property {string} code
 * @property {string} [commitment]
 * @property {string} [nonce]
 * @property {{round: number, cards: string[]}} [order]
 * @property {number} [chatRead]
 * @property {boolean} [knowsTheRules]
 * @property {boolean} [wantsNoSeekers]
 * @property {Unsent[]} [unsent]
 * @property {number[]} [resultsSeen]
 * @property {string} [deck] one deck's cards
 * @property {number} [decks] as the host chose
 * @property {number} [seat]
 * @property {boolean[]} [computers] by seat, as the game began
 * @property {boolean} [nonceWasTaken]
 * @property {Record<string, string>} [glimpses] of the own hand and the top discard, by seq
 */

/** @returns {Memory[]} */
function tables() {
  return recall("tables", []);
}

export function memory() {
  return tables().find((table) => table.code === page.code) ?? { code: page.code };
}

/** @param {Partial<Memory>} changes */
export function memorize(changes) {
  const others = tables().filter((table) => table.code !== page.code);
  remember("tables", [{ ...memory(), ...changes }, ...others].slice(0, TABLES_REMEMBERED));
}

/** Lines are numbered across the whole site, and a rematch shows those of the games before it. */
export function lastLineRead() {
  return Math.max(0, ...tables().map((table) => table.chatRead ?? 0));
}

export function randomHex() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** This browser's share of the shuffle, made only now that it has seen the commitment. */
export function nonce() {
  if (!memory().nonce) {
    memorize({
      nonce: randomHex(),
      commitment: page.commitment,
      deck: Object.keys(page.cardNames).join(),
      decks: page.decks,
    });
  }
  return memory().nonce;
}
