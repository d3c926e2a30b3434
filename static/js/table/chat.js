/** The chat window. */

import { byId, make, setText } from "../dom.js";
import { gettext } from "../i18n.js";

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
    lines.append(
      make("p", "chat__line", make("bdi", "chat__name", name), " ", make("bdi", "", text)),
    );
    if (isAtEnd) lines.scrollTop = lines.scrollHeight;
    this.panel.noteLine(id);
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
