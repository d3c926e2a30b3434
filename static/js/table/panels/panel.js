/** The side panel. Where it does not fit beside the table, it is a drawer with a page at a time. */

import { all, byId, scrollToEnd, setText } from "../../dom.js";
import { lastLineRead, memorize } from "../page.js";
import { prefers } from "../preferences.js";

const ROOM_FOR_PANEL = matchMedia("(min-width: 62rem) and (min-height: 32rem)");

export class Panel {
  /** @type {number[]} */
  #unread = [];

  constructor() {
    byId("panel-toggle").addEventListener("click", () => {
      this.#turnTo(this.#unread.length ? "chat" : "scores");
      this.setOpen(!this.isOpen, true);
    });
    for (const button of all(document, "[data-turns-to]")) {
      button.addEventListener("click", () => {
        this.#turnTo(button.dataset.turnsTo ?? "");
        this.setOpen(true, !this.isOpen);
      });
    }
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
    // A growing score sheet squeezes the lists, which would then lose sight of their ends.
    const resizes = new ResizeObserver((lists) => {
      for (const { target } of lists) scrollToEnd(target);
    });
    for (const list of all(document, "#chat-lines, #round-moves")) resizes.observe(list);
    this.#turnTo("scores");
    this.setOpen(ROOM_FOR_PANEL.matches);
  }

  get isOpen() {
    return byId("game").dataset.panel === "open";
  }

  get showsChat() {
    return this.isOpen && (ROOM_FOR_PANEL.matches || byId("panel").dataset.page === "chat");
  }

  /**
   * @param {boolean} isOpen
   * @param {boolean} movesFocus
   */
  setOpen(isOpen, movesFocus = false) {
    byId("game").dataset.panel = isOpen ? "open" : "folded";
    byId("panel-toggle").ariaExpanded = String(isOpen);
    all(document, "#chat-lines, #round-moves, #sheet-scroll").forEach(scrollToEnd);
    if (movesFocus) byId(isOpen ? "panel-close" : "panel-toggle").focus();
    this.#count();
  }

  /** Folds the panel away if it covers the table. */
  makeWay() {
    if (!ROOM_FOR_PANEL.matches) this.setOpen(false);
  }

  goToChat() {
    if (byId("chat").hidden || !prefers("chat")) return;
    this.#turnTo("chat");
    this.setOpen(true);
    byId("chat-text").focus();
  }

  /** @param {number} id of a chat line */
  noteLine(id) {
    if (id > lastLineRead()) this.#unread.push(id);
    this.#count();
  }

  /** @param {number[]} ids of chat lines that are gone */
  forgetLines(ids) {
    this.#unread = this.#unread.filter((id) => !ids.includes(id));
    this.#count();
  }

  /** @param {string} page */
  #turnTo(page) {
    byId("panel").dataset.page = page;
    for (const tab of all(byId("panel"), "[data-turns-to]"))
      tab.ariaPressed = String(tab.dataset.turnsTo === page);
  }

  #count() {
    if (this.showsChat && this.#unread.length) {
      memorize({ chatRead: Math.max(...this.#unread) });
      this.#unread = [];
    }
    byId("unread").hidden = !this.#unread.length;
    byId("panel").classList.toggle("panel--unread", this.#unread.length > 0);
    setText(byId("unread-count"), String(this.#unread.length));
  }
}
