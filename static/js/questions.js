/** Asking the player something in a dialog. */

import { dialogById } from "./dom.js";

/**
 * @param {string} id of a dialog
 * @returns {Promise<string>} the value of the button that closed it
 */
export function ask(id) {
  const dialog = dialogById(id);
  dialog.returnValue = "";
  dialog.showModal();
  // The tap that opened the dialog still sends a click, which must not count as an answer.
  const deaf = new AbortController();
  const listening = { capture: true, signal: deaf.signal };
  dialog.addEventListener("pointerdown", () => deaf.abort(), listening);
  dialog.addEventListener(
    "click",
    (event) => {
      if (!event.detail) return;
      event.preventDefault();
      event.stopPropagation();
    },
    listening,
  );
  return new Promise((resolve) => {
    dialog.addEventListener(
      "close",
      () => {
        deaf.abort();
        resolve(dialog.returnValue);
      },
      { once: true },
    );
  });
}
