/** The chat window. */

import { byId, make, picture, setText, targetOf } from "../dom.js";
import { gettext } from "../i18n.js";
import { page } from "./page.js";
import { prefers } from "./preferences.js";

/** @import { Panel } from "./panel.js" */

export class Chat {
  #input = /** @type {HTMLInputElement} */ (byId("chat-text"));
  #lastId = 0;
  #lastSent = "";

  /**
   * @param {(frame: object) => boolean} send
   * @param {Panel} panel
   */
  constructor(send, panel) {
    this.panel = panel;
    byId("phrases").addEventListener("click", (event) => {
      const phrase = targetOf(event, "[data-phrase]")?.dataset.phrase;
      this.#lastSent = "";
      if (phrase) send({ type: "chat", phrase });
    });
    byId("chat-form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.#input.value.trim()) return;
      this.#lastSent = this.#input.value;
      this.#input.value = "";
      setText(byId("chat-error"), "");
      if (!send({ type: "chat", text: this.#lastSent })) this.refuse(gettext("Connection lost"));
    });
  }

  /** @param {{id: number, name: string, text: string}} line */
  add({ id, name, text }) {
    // The recent lines come again after every reconnect.
    if (id <= this.#lastId) return;
    this.#lastId = id;
    const lines = byId("chat-lines");
    const isAtEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 40;
    const line = make(
      "p",
      "chat__line",
      make("bdi", "chat__name", name),
      " ",
      make("bdi", "", text),
    );
    line.id = `line-${id}`;
    if (name !== page.viewer) line.append(reportButton(id, name));
    lines.append(line);
    if (isAtEnd) lines.scrollTop = lines.scrollHeight;
    if (prefers("chat") && name !== page.viewer) this.panel.noteLine(id);
  }

  /** @param {number[]} ids of lines that were hidden, or whose writer is blocked */
  remove(ids) {
    for (const id of ids) document.getElementById(`line-${id}`)?.remove();
  }

  /**
   * Gives the refused line back, so that it need not be typed again.
   * @param {string} reason
   */
  refuse(reason) {
    this.#input.value ||= this.#lastSent;
    setText(byId("chat-error"), reason);
  }
}

/**
 * @param {number} id
 * @param {string} name
 */
function reportButton(id, name) {
  const button = make("button", "chat__report", picture("icons", "flag", "icon"));
  Object.assign(button.dataset, { player: name, line: id });
  button.ariaLabel = button.title = gettext("Report this message");
  return button;
}
