/** The chat window. A line is kept, and sent again, until the server has answered it. */

import { all, byId, followingEnd, make, picture, scrollToEnd, setText } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { notify } from "../notices.js";
import { memorize, memory, page, randomHex } from "../page.js";
import { prefers } from "../preferences.js";

/** @import { Unsent } from "../page.js" */
/** @import { Line } from "../protocol.js" */
/** @import { Panel } from "./panel.js" */

// As long as the server's limit on writing fast lasts.
const ERROR_SHOWN_MS = 10_000;

export class Chat {
  #input = /** @type {HTMLInputElement} */ (byId("chat-text"));
  #lastId = 0;
  /** @type {Unsent[]} */
  #unsent = memory().unsent ?? [];
  #errorTimer = 0;

  /**
   * @param {(frame: object) => boolean} send
   * @param {Panel} panel
   */
  constructor(send, panel) {
    this.send = send;
    this.panel = panel;
    for (const line of this.#unsent) showUnsent(line);
    byId("chat-form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#input.value.trim()) this.say(this.#input.value);
      this.#input.value = "";
    });
    this.#input.addEventListener("input", () => this.#showError(""));
    addEventListener("nudge", () => this.#showError(""));
  }

  /** The server says a line once, however often its key comes. */
  resend() {
    for (const line of this.#unsent) this.#transmit(line);
  }

  /**
   * @param {Line} line
   * @returns {boolean} whether the page did not have it yet
   */
  add({ id, name, text, key, phrase, guest }) {
    this.#settle(key);
    this.rename([id], name);
    // The recent lines come again after every reconnect.
    if (id <= this.#lastId) return false;
    this.#lastId = id;
    const lines = byId("chat-lines");
    const line = lineOf(name, text);
    line.id = `line-${id}`;
    if (name !== page.viewer) line.append(reportButton(id, name, guest));
    followingEnd(lines, () => lines.insertBefore(line, lines.querySelector(".chat__line--unsent")));
    // A phrase's bubble says all of it.
    if (prefers("chat") && name !== page.viewer && !phrase) this.panel.noteLine(id);
    return true;
  }

  /** @param {number[]} ids of lines that were hidden, or whose writer is blocked */
  remove(ids) {
    for (const id of ids) document.getElementById(`line-${id}`)?.remove();
    this.panel.forgetLines(ids);
  }

  /**
   * @param {number[]} ids of lines whose writer has a new name
   * @param {string} name
   */
  rename(ids, name) {
    for (const id of ids) {
      for (const shown of all(document, `#line-${id} .chat__name`)) setText(shown, name);
      for (const button of all(document, `#line-${id} .chat__report`)) button.dataset.player = name;
    }
  }

  /**
   * Gives the refused line back, so that it need not be typed again.
   * @param {{key?: string, message: string}} refusal
   */
  refuse({ key, message }) {
    const line = this.#settle(key);
    if (line && !line.phrase) this.#input.value = `${this.#input.value} ${line.text}`.trim();
    this.#showError(message);
    if (!this.panel.showsChat) notify(message, 4000);
  }

  /**
   * @param {string} text
   * @param {string} [phrase]
   */
  say(text, phrase) {
    const line = { key: randomHex(), text, phrase };
    this.#keep([...this.#unsent, line]);
    this.#showError("");
    showUnsent(line);
    this.#transmit(line);
  }

  /** @param {Unsent} line */
  #transmit({ key, text, phrase }) {
    this.send(phrase ? { type: "chat", phrase, key } : { type: "chat", text, key });
  }

  /** @param {string | undefined} key of a line that the server has answered */
  #settle(key) {
    const line = this.#unsent.find((each) => each.key === key);
    if (line) this.#keep(this.#unsent.filter((each) => each !== line));
    document.getElementById(`unsent-${key}`)?.remove();
    return line;
  }

  /** @param {Unsent[]} unsent */
  #keep(unsent) {
    this.#unsent = unsent;
    memorize({ unsent });
  }

  /** @param {string} sentence */
  #showError(sentence) {
    setText(byId("chat-error"), sentence);
    clearTimeout(this.#errorTimer);
    if (sentence) this.#errorTimer = setTimeout(() => this.#showError(""), ERROR_SHOWN_MS);
  }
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
