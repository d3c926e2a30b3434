/** The side panel, which folds away, and the count of chat that was said meanwhile. */

import { all, byId, setText } from "../../dom.js";
import { lastLineRead, memorize } from "../page.js";
import { prefers } from "../preferences.js";

const ROOM_FOR_PANEL = matchMedia("(min-width: 62rem) and (min-height: 32rem)");

export class Panel {
  /** @type {number[]} */
  #unread = [];

  constructor() {
    byId("panel-toggle").addEventListener("click", () => this.setOpen(!this.isOpen, true));
    byId("panel-close").addEventListener("click", () => this.setOpen(false, true));
    byId("panel").addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      this.makeWay();
      const [onTheFelt] = all(
        document,
        ".stage:not([hidden]) [tabindex], .stage:not([hidden]) button:not([hidden])",
      );
      (onTheFelt ?? byId("stock")).focus();
    });
    byId("panel-shade").addEventListener("click", () => this.setOpen(false));
    ROOM_FOR_PANEL.addEventListener("change", () => this.setOpen(ROOM_FOR_PANEL.matches));
    this.setOpen(ROOM_FOR_PANEL.matches);
  }

  get isOpen() {
    return byId("game").dataset.panel === "open";
  }

  /**
   * @param {boolean} isOpen
   * @param {boolean} movesFocus
   */
  setOpen(isOpen, movesFocus = false) {
    byId("game").dataset.panel = isOpen ? "open" : "folded";
    byId("panel-toggle").ariaExpanded = String(isOpen);
    document.getElementById("chat-lines")?.scrollTo(0, 1e6);
    if (movesFocus) byId(isOpen ? "panel-close" : "panel-toggle").focus();
    this.#count();
  }

  /** Folds the panel away if it covers the table. */
  makeWay() {
    if (!ROOM_FOR_PANEL.matches) this.setOpen(false);
  }

  goToChat() {
    if (byId("chat").hidden || !prefers("chat")) return;
    this.setOpen(true);
    byId("chat-text").focus();
  }

  /** @param {number} id of a chat line */
  noteLine(id) {
    if (id > lastLineRead()) this.#unread.push(id);
    this.#count();
  }

  #count() {
    if (this.isOpen && this.#unread.length) {
      memorize({ chatRead: Math.max(...this.#unread) });
      this.#unread = [];
    }
    byId("unread").hidden = !this.#unread.length;
    setText(byId("unread-count"), String(this.#unread.length));
  }
}
