/** Sending any form: once for a double tap, and after a question if its button has `data-asks`. */

import { all, byId, make, setText } from "./dom.js";
import { ask } from "./questions.js";
import { quietSender } from "./quiet_forms.js";
import { recall, remember } from "./storage.js";

const DOUBLE_TAP_MS = 400;
const SAME_SPOT_PX = 16;

/** @type {MouseEvent | null} */
let lastClick = null;
/** @type {MouseEvent | null} */
let clickThatSent = null;

export function bindForms() {
  addEventListener("click", ignoreSecondTap, { capture: true });
  document.addEventListener("submit", send);
  // Somebody who goes back and sends a form again means it anew.
  addEventListener("pageshow", (event) => event.persisted && renew(document));
  renew(document);
  restoreDraft();
}

const typedFields = () =>
  /** @type {HTMLInputElement[]} */ (
    all(document, "form :is(input[type=text], input[type=email], input:not([type]), textarea)[id]")
  );

/** Choosing a language loads the page again, which would empty what is being typed. */
function keepDraft() {
  const typed = typedFields().filter((field) => field.value && !field.readOnly);
  remember("draft", Object.fromEntries(typed.map((field) => [field.id, field.value])));
}

function restoreDraft() {
  const draft = recall("draft", /** @type {Record<string, string>} */ ({}));
  if (!Object.keys(draft).length) return;
  for (const field of typedFields()) field.value = draft[field.id] ?? field.value;
  remember("draft", {});
}

/**
 * By then another button may be under the finger, such as the one that undoes the first.
 * @param {MouseEvent} click
 */
function ignoreSecondTap(click) {
  const first = clickThatSent;
  lastClick = click;
  if (!(first && click.detail) || click.timeStamp - first.timeStamp > DOUBLE_TAP_MS) return;
  if (Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY) > SAME_SPOT_PX)
    return;
  click.preventDefault();
  click.stopPropagation();
}

/**
 * The server answers a form that it has just had as it did then, unless this field differs.
 * @param {ParentNode} part
 */
function renew(part) {
  for (const field of all(part, "[name=once]")) field.setAttribute("value", String(Math.random()));
}

/** @param {SubmitEvent} event */
async function send(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  const method = button?.formMethod || form.method;
  if (method !== "get") clickThatSent = lastClick;
  if (method !== "post") return;
  if (form.matches(".languages")) keepDraft();
  // Made before the question, during which the form may be drawn anew.
  const sendQuietly = quietSender(form, button);
  if (!(sendQuietly || button?.dataset.asks)) return;
  event.preventDefault();
  if (button?.dataset.asks && !(await confirms(button))) return;
  if (sendQuietly) {
    if (await sendQuietly()) renew(form);
  } else if (button) {
    const { name, value } = button;
    form.append(Object.assign(make("input", ""), { type: "hidden", name, value }));
    form.action = button.getAttribute("formaction") ?? form.action;
    form.submit();
  }
}

/** @param {HTMLElement} button */
function confirms(button) {
  setText(byId("question-text"), button.dataset.asks ?? "");
  setText(byId("question-yes"), button.ariaLabel ?? button.textContent ?? "");
  return ask("question");
}
