/** What this browser remembers. Storage may be full or forbidden; the page works without it. */

/** @type {Map<string, any>} */
const unsaved = new Map();

/**
 * @template Value
 * @param {string} key
 * @param {Value} fallback
 * @returns {Value}
 */
export function recall(key, fallback) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}
