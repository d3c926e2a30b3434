/** Cards in the air between two places on the table. */

import { byId, make } from "../../dom.js";
import { cardFace } from "./cards.js";

/**
 * A card's centre in the window, its width, and its tilt in degrees.
 * @typedef {{x: number, y: number, width: number, angle: number}} Spot
 */

export const FLIGHT_MS = 320;
export const EASING = "cubic-bezier(0.25, 0.8, 0.3, 1)";

export function skipsAnimation() {
  return document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * @param {HTMLElement} element
 * @returns {Spot}
 */
export function spotOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, width: element.offsetWidth, angle: 0 };
}

/**
 * The transform that puts a card of some width, centred on the origin, on a spot.
 * @param {Spot} spot
 * @param {number} width
 */
export function transformTo(spot, width) {
  return `translate(${spot.x}px, ${spot.y}px) rotate(${spot.angle}deg) scale(${spot.width / width})`;
}

/**
 * @param {string} card
 * @param {Spot} spot
 */
export function floatingCard(card, spot) {
  const element = make("div", "card card--airborne", cardFace(card));
  element.style.setProperty("--card", `${spot.width}px`);
  element.style.transform = transformTo(spot, spot.width);
  // Inside the game, so that its panel can lie above the card.
  byId("game").append(element);
  return element;
}

/**
 * @param {string} card
 * @param {Spot} from
 * @param {Spot} to
 * @param {number} delay
 */
export async function fly(card, from, to, delay = 0) {
  if (skipsAnimation() || !from.width || !to.width) return;
  const width = Math.max(from.width, to.width);
  const element = floatingCard(card, { ...from, width });
  element.style.opacity = "0";
  const frames = [from, to].map((spot) => ({ transform: transformTo(spot, width), opacity: 1 }));
  await element.animate(frames, { duration: FLIGHT_MS, delay, easing: EASING }).finished;
  element.remove();
}
