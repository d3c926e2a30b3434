/** The fields for a round's points. They are found anew each time, since the sheet is a live part. */

import { all, byId, setText } from "../dom.js";

export const fields = () => /** @type {HTMLInputElement[]} */ (all(document, "[name=points]"));

/** @returns {Record<string, string>} by seat */
export function typed() {
  return Object.fromEntries(fields().map((field) => [field.dataset.seat, field.value]));
}

/** @param {Record<string, string>} points by seat */
export function fillIn(points) {
  for (const field of fields()) field.value = points[field.dataset.seat ?? ""] ?? "";
}

/**
 * @param {HTMLInputElement} field
 * @param {string} sentence
 */
export function showError(field, sentence = "") {
  setText(byId(`error-${field.dataset.seat}`), sentence);
  if (sentence) field.setAttribute("aria-invalid", "true");
  else field.removeAttribute("aria-invalid");
}
