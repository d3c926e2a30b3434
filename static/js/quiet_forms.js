/** Forms with `data-quiet` are sent without leaving the page, but for a button with `data-leaves`. */

import { all, setText } from "./dom.js";
import { load } from "./fragments.js";
import { gettext } from "./i18n.js";

/**
 * Shows a sentence in the dialog or page that an element is in.
 * @param {Element} element
 * @param {string} sentence
 * @param {boolean} isRefusal
 */
export function say(element, sentence, isRefusal = false) {
  const [place] = all(element.closest("dialog, main, aside") ?? document, ".says");
  if (!place) return;
  setText(place, sentence);
  place.classList.toggle("says--refusal", isRefusal);
}

/** @param {SubmitEvent} event */
export async function sendQuietly(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!("quiet" in form.dataset) || event.submitter?.hasAttribute("data-leaves")) return;
  event.preventDefault();
  const holder = /** @type {HTMLElement} */ (form.closest("[data-source]"));
  const address = event.submitter?.getAttribute("formaction") ?? form.action;
  const body = new FormData(form, event.submitter);
  const answer = await fetch(address, {
    method: "POST",
    body,
    headers: { Accept: "application/json" },
  })
    .then((response) => response.json())
    .catch(() => ({ type: "error", message: gettext("This could not be sent. Try again.") }));
  say(holder, answer.message, answer.type === "error");
  if (answer.type === "error") return;
  form.reset();
  load(holder);
}
