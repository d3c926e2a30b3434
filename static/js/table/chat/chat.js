/** The chat window. A line is kept, and sent again, until the server has answered it. */

import { all, byId, followingEnd, make, picture, scrollToEnd, setText } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { send } from "../connection.js";
import { notify } from "../notices.js";
import { memorize, memory, page, randomHex } from "../page.js";
import { addUnread, removeUnread, showsChat } from "../panels/panel.js";
import { prefers } from "../preferences.js";
import { yourSeat } from "../protocol.js";
import { removeBubbles } from "./bubbles.js";

/** @import { Unsent } from "../page.js" */
/** @import { Line, State } from "../protocol.js" */

// As long as the server's limit on writing fast lasts.
const ERROR_SHOWN_MS = 10_000;

const input = /** @type {HTMLInputElement} */ (byId("chat-text"));
let lastId = 0;
/** @type {Unsent[]} */
let unsent = memory().unsent ?? [];
let errorTimer = 0;

export function bindChat() {
  for (const line of unsent) showUnsent(line);
  byId("chat-form").addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value.trim()) say(input.value);
    input.value = "";
  });
  input.addEventListener("input", () => showError(""));
  addEventListener("nudge", () => showError(""));
}

/** @param {State} state */
export function showChat({ view }) {
  const isSilent = view.you === null || view.table.practice;
  byId("chat").hidden = byId("to-chat").hidden = isSilent;
  byId("game").classList.toggle("game--silent", isSilent);
  const hasOnlyPhrases = Boolean(yourSeat(view)?.phrases_only);
  byId("chat-form").hidden = byId("write").hidden = hasOnlyPhrases;
  byId("phrases-only").hidden = !hasOnlyPhrases;
}

/** The server says a line once, however often its key comes. */
export function resendChat() {
  for (const line of unsent) transmit(line);
}

/**
 * @param {Line} line
 * @returns {boolean} whether the page did not have it yet
 */
export function addLine({ id, name, text, key, phrase, guest }) {
  takeUnsent(key);
  renameLines([id], name);
  // The recent lines come again after every reconnect.
  if (id <= lastId) return false;
  lastId = id;
  const lines = byId("chat-lines");
  const line = lineOf(name, text);
  line.id = `line-${id}`;
  if (name !== page.viewer) line.append(reportButton(id, name, guest));
  followingEnd(lines, () => lines.insertBefore(line, lines.querySelector(".chat__line--unsent")));
  // A phrase's bubble says all of it.
  if (prefers("chat") && name !== page.viewer && !phrase) addUnread(id);
  return true;
}

/** @param {number[]} ids of lines that were hidden, or whose writer is blocked */
export function removeLines(ids) {
  for (const id of ids) document.getElementById(`line-${id}`)?.remove();
  removeUnread(ids);
  removeBubbles(ids);
}

/**
 * @param {number[]} ids of lines whose writer has a new name
 * @param {string} name
 */
export function renameLines(ids, name) {
  for (const id of ids) {
    for (const shown of all(document, `#line-${id} .chat__name`)) setText(shown, name);
    for (const button of all(document, `#line-${id} .chat__report`)) button.dataset.player = name;
  }
}

/**
 * Gives the refused line back, so that it need not be typed again.
 * @param {{key?: string, message: string}} refusal
 */
export function refuseLine({ key, message }) {
  const line = takeUnsent(key);
  if (line && !line.phrase) input.value = `${input.value} ${line.text}`.trim();
  showError(message);
  if (!showsChat()) notify(message, 4000);
}

/**
 * @param {string} text
 * @param {string} [phrase]
 */
export function say(text, phrase) {
  const line = { key: randomHex(), text, phrase };
  saveUnsent([...unsent, line]);
  showError("");
  showUnsent(line);
  transmit(line);
}

/** @param {Unsent} line */
function transmit({ key, text, phrase }) {
  send(phrase ? { type: "chat", phrase, key } : { type: "chat", text, key });
}

/** @param {string | undefined} key of a line that the server has answered */
function takeUnsent(key) {
  const line = unsent.find((each) => each.key === key);
  if (line) saveUnsent(unsent.filter((each) => each !== line));
  document.getElementById(`unsent-${key}`)?.remove();
  return line;
}

/** @param {Unsent[]} lines */
function saveUnsent(lines) {
  unsent = lines;
  memorize({ unsent });
}

/** @param {string} sentence */
function showError(sentence) {
  setText(byId("chat-error"), sentence);
  clearTimeout(errorTimer);
  if (sentence) errorTimer = setTimeout(() => showError(""), ERROR_SHOWN_MS);
}

/**
 * @param {string} name
 * @param {string} text
 */
function lineOf(name, text) {
  return make("p", "chat__line", make("bdi", "chat__name", name), " ", make("bdi", "", text));
}

/** @param {Unsent} unsent */
function showUnsent({ key, text }) {
  const line = lineOf(page.viewer, text);
  line.id = `unsent-${key}`;
  line.classList.add("chat__line--unsent");
  line.dataset.state = gettext("not sent yet");
  byId("chat-lines").append(line);
  scrollToEnd(byId("chat-lines"));
}

/**
 * @param {number} id
 * @param {string} name
 * @param {string} [guest]
 */
function reportButton(id, name, guest = "") {
  const button = make("button", "chat__report", picture("icons", "flag", "icon"));
  Object.assign(button.dataset, { player: name, line: id, guest });
  button.ariaLabel = button.title = gettext("Report this message");
  return button;
}
