/** Sending a round. It is kept in the browser from its first digit until the server has it. */

import { all, byId, setText } from "../dom.js";
import { load } from "../fragments.js";
import { gettext } from "../i18n.js";
import { recall, remember } from "../storage.js";
import { fields, fillIn, showError, typed } from "./fields.js";
import { choose } from "./keypad.js";

const RETRY_MS = 4000;
const PATIENCE_MS = 10_000;
const MOST_DRAFTS = 10;

/**
 * @typedef {object} Draft
 * @property {string} pad
 * @property {Record<string, string>} points by seat
 * @property {string} [revision] the one that it was sent for, until the server has answered
 *
 * @typedef {{type: string, message: string, errors?: Record<string, string>}} Answer
 */

const holder = byId("pad");
const pad = holder.dataset.source?.split("?")[0] ?? "";
let timer = 0;
let isSending = false;

const drafts = () => recall("pad drafts", /** @type {Draft[]} */ ([]));
const draft = () => drafts().find((each) => each.pad === pad);

/** @param {Omit<Draft, "pad"> | null} own */
function keep(own) {
  const others = drafts().filter((each) => each.pad !== pad);
  remember("pad drafts", (own ? [{ pad, ...own }, ...others] : others).slice(0, MOST_DRAFTS));
}

/** @param {string} sentence */
function tell(sentence) {
  const place = byId("pad-says");
  setText(place, sentence);
  place.classList.add("says--refusal");
  if (sentence) place.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Draft} round
 * @returns {Promise<Answer | null>} null if the site gave none
 */
function post({ points, revision = "" }) {
  const body = new URLSearchParams(Object.values(points).map((each) => ["points", each]));
  body.append("revision", revision);
  const token = all(document, "[name=csrfmiddlewaretoken]")[0]?.getAttribute("value") ?? "";
  const headers = { Accept: "application/json", "X-CSRFToken": token };
  const signal = AbortSignal.timeout(PATIENCE_MS);
  return fetch(`${pad}round/`, { method: "POST", body, headers, signal })
    .then((response) => {
      if ([403, 404].includes(response.status))
        return { type: "error", message: gettext("This could not be sent. Reload the page.") };
      return response.status < 500 ? response.json() : null;
    })
    .catch(() => null);
}

async function sendDraft() {
  const round = draft();
  if (isSending || round?.revision === undefined) return;
  clearTimeout(timer);
  setSending(true);
  const answer = await post(round);
  if (answer) await settle(round, answer);
  else {
    tell(
      gettext("No connection. The round is kept here, and is sent when the connection is back."),
    );
    timer = setTimeout(sendDraft, RETRY_MS);
  }
  setSending(false);
}

/** @param {boolean} isOn */
function setSending(isOn) {
  isSending = isOn;
  holder.ariaBusy = String(isOn);
}

/**
 * @param {Draft} round
 * @param {Answer} answer
 */
async function settle(round, { type, message, errors = {} }) {
  const isUntouched = JSON.stringify(draft()?.points) === JSON.stringify(round.points);
  if (isUntouched) keep(type === "done" ? null : { points: round.points });
  if (isUntouched && type === "done") {
    fillIn({});
    if (fields().some((field) => field === document.activeElement)) fields()[0].focus();
    choose(undefined);
  }
  // Before the errors are shown: a form that shows one is left as it is.
  for (const field of fields()) showError(field);
  await load(holder);
  for (const field of fields()) showError(field, errors[field.dataset.seat ?? ""]);
  tell(message);
  const wrong = fields().find((field) => field.ariaInvalid);
  if (wrong) choose(wrong);
  wrong?.focus();
}

/** @param {SubmitEvent} event */
function submit(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!("keepsDraft" in form.dataset)) return;
  event.preventDefault();
  if (isSending) return;
  document.getElementById("pad-refusal")?.remove();
  // A round that is unanswered keeps its revision, by which the server knows it again.
  const revision = draft()?.revision ?? String(new FormData(form).get("revision"));
  keep({ points: typed(), revision });
  sendDraft();
}

export function bindSending() {
  document.addEventListener("submit", submit);
  holder.addEventListener("input", () => {
    keep({ points: typed() });
    tell("");
  });
  addEventListener("online", sendDraft);
  document.addEventListener("visibilitychange", sendDraft);
  const kept = draft();
  if (kept && fields().every((field) => !field.value)) fillIn(kept.points);
  sendDraft();
}
