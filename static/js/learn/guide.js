/** The coach's box under the table: its words, its button, and what it points at. */

import { all, byId, setText } from "../dom.js";
import { clearHint } from "../table/board/board.js";
import { notify } from "../table/notices.js";

/** @import { Hand } from "../table/board/hand.js" */
/** @import { Pile, View } from "../table/protocol.js" */

/**
 * A step, as `docs/protocol.md` describes it.
 * @typedef {object} Step
 * @property {number} step
 * @property {View[]} views
 * @property {string} lesson
 * @property {string} task
 * @property {string | null} why
 * @property {{type: string, pile: Pile | null, card: string | null} | null} hint
 */

const DOUBLE_TAP_MS = 500;
const WHY_SHOWN_MS = 8000;

export class Guide {
  #box = byId("guide");
  #progress = /** @type {HTMLProgressElement} */ (byId("guide-progress"));
  #enableTimer = 0;
  lastStep = this.#progress.max;

  /** @param {Hand} hand */
  constructor(hand) {
    this.hand = hand;
    // A step's button lies where the last one was, so the second tap of a double one would hit it.
    this.#box.addEventListener(
      "click",
      (event) => {
        if (!(event.target instanceof Element && event.target.closest("[aria-disabled]"))) return;
        event.preventDefault();
        event.stopPropagation();
      },
      { capture: true },
    );
  }

  /** @param {Step} step */
  show({ step, lesson, task, why, hint }) {
    const hadFocus = this.#box.contains(document.activeElement);
    // A step that is only read keeps its words, since they are all that it has.
    if (why && !task) notify(why, WHY_SHOWN_MS);
    if (why && task) this.#say(why, task, true);
    else this.#say(lesson, task, false);
    this.#box.dataset.step = String(step);
    this.#progress.value = step;
    byId("start-again").hidden = step === 0;
    this.#offer(step === this.lastStep ? "guide-play" : task ? null : "guide-next");
    if (hint) this.#pointAt(hint).classList.add("hinted");
    const [button] = all(this.#box, "#guide-next:not([hidden]), form:not([hidden]) button");
    if (button && (hadFocus || byId("play").inert)) button.focus();
    else if (hadFocus) byId("stock").focus();
  }

  /** @param {string} sentence said while the coach plays */
  wait(sentence) {
    this.#say(sentence, "", false);
    this.#offer(null);
  }

  /**
   * @param {string} sentence
   * @param {boolean} needsReload whether there is no step on the table to go on from
   */
  fail(sentence, needsReload) {
    setText(byId("guide-lesson"), sentence);
    this.#box.classList.add("guide--wrong");
    if (needsReload) this.#offer("guide-retry");
  }

  /**
   * @param {string} lesson
   * @param {string} task
   * @param {boolean} isWrong
   */
  #say(lesson, task, isWrong) {
    clearHint();
    setText(byId("guide-lesson"), lesson);
    setText(byId("guide-task"), task);
    this.#box.classList.toggle("guide--wrong", isWrong);
  }

  /** @param {string | null} offered the id of the one button or form to show */
  #offer(offered) {
    for (const id of ["guide-next", "guide-play", "guide-retry"]) byId(id).hidden = id !== offered;
    const buttons = all(this.#box, "button");
    for (const button of buttons) button.ariaDisabled = "true";
    clearTimeout(this.#enableTimer);
    this.#enableTimer = setTimeout(() => {
      for (const button of buttons) button.ariaDisabled = null;
    }, DOUBLE_TAP_MS);
  }

  /** @param {NonNullable<Step["hint"]>} hint */
  #pointAt({ type, pile, card }) {
    if (type === "close") return byId("close");
    return pile ? byId(pile) : this.hand.button(this.hand.keyOf(card) ?? "");
  }
}
