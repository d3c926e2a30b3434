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
  const around = element.closest("dialog, main, aside, section:has(.says)");
  const [place] = all(around ?? document, ".says");
  if (!place) return;
  setText(place, sentence);
  place.classList.toggle("says--refusal", isRefusal);
  if (sentence) place.scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} address
 * @param {FormData} [body]
 * @returns {Promise<{type: string, message: string} | null>} null if the server gave no answer
 */
function post(address, body) {
  const [token] = all(document, "[name=csrfmiddlewaretoken]");
  const headers = { Accept: "application/json", "X-CSRFToken": token?.getAttribute("value") ?? "" };
  return fetch(address, { method: "POST", body, headers })
    .then((response) => response.json())
    .catch(() => null);
}

/**
 * @param {string} address
 * @param {FormData} [body]
 * @returns {Promise<string>} why it was not done, or nothing if it was
 */
export async function tryToPost(address, body) {
  const answer = await post(address, body);
  return answer?.type === "done" ? "" : sentenceOf(answer);
}

/** @param {{message: string} | null} answer */
function sentenceOf(answer) {
  return answer?.message ?? gettext("This could not be sent. Try again.");
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 * @returns {(() => Promise<boolean>) | null} sends the form, and says whether the server answered
 */
export function quietSender(form, button) {
  if (!("quiet" in form.dataset) || button?.hasAttribute("data-leaves")) return null;
  const holder = /** @type {HTMLElement} */ (form.closest("[data-source]"));
  const address = button?.getAttribute("formaction") ?? form.action;
  const body = new FormData(form, button);
  return async () => {
    const answer = await post(address, body);
    const isDone = answer !== null && answer.type !== "error";
    say(holder, sentenceOf(answer), !isDone);
    if (isDone) {
      form.reset();
      load(holder);
    }
    return answer !== null;
  };
}
