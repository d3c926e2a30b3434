/** The shuffle, written a second time so that the browser need not take the server's word. */

import { hmac } from "../../vendor/noble-hashes/hmac.js";
import { sha256 } from "../../vendor/noble-hashes/sha2.js";

const WORDS = 2 ** 32;

/** @param {string} hex */
function bytesOf(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** @param {string} secret */
export function commitmentOf(secret) {
  return [...sha256(bytesOf(secret))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {{secret: string, nonces: string[]}} chance
 * @param {string} label
 * @returns {(bound: number) => number} gives the stream's next number below a bound
 */
export function stream({ secret, nonces }, label) {
  function* words() {
    for (let block = 0; ; block++) {
      const message = new TextEncoder().encode(`${nonces.join(",")}|${label}|${block}`);
      const digest = new DataView(hmac(sha256, bytesOf(secret), message).slice().buffer);
      for (let offset = 0; offset < digest.byteLength; offset += 4) yield digest.getUint32(offset);
    }
  }
  const source = words();
  return (bound) => {
    for (;;) {
      const word = Number(source.next().value);
      if (word < WORDS - (WORDS % bound)) return word % bound;
    }
  };
}

/**
 * @param {{secret: string, nonces: string[]}} chance
 * @param {string[]} cards
 * @param {string} label
 */
export function shuffled(chance, cards, label) {
  const [items, below] = [[...cards], stream(chance, label)];
  for (let last = items.length - 1; last > 0; last--) {
    const other = below(last + 1);
    [items[last], items[other]] = [items[other], items[last]];
  }
  return items;
}
