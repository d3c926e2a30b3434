/** Sentences in the player's language, from the catalogue that Django serves. */

/** @typedef {Record<string, string | number>} Values */

const { django } = /** @type {any} */ (window);

/**
 * @param {string} sentence
 * @param {Values} values
 * @returns {string}
 */
export function gettext(sentence, values = {}) {
  return django.interpolate(django.gettext(sentence), values, true);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @returns {string}
 */
export function ngettext(one, many, count) {
  return django.interpolate(django.ngettext(one, many, count), { count }, true);
}

/**
 * With a true minus sign.
 * @param {number} points
 */
export function signed(points) {
  return String(points).replace("-", "−");
}
