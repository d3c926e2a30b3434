/** Waiting without staring: practising meanwhile, or being called by a notice. */
import { all, byId, setText } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { turnNoticesOn } from "../../push.js";
import { say, tryToPost } from "../../quiet_forms.js";
import { sound } from "../sounds.js";

/** @import { View } from "../protocol.js" */

export class Meanwhile {
  /** @type {View | null} */
  #view = null;
  #isLooking = true;
  #isCalled = false;

  /** @param {(frame: object) => boolean} send */
  constructor(send) {
    this.send = send;
    document.addEventListener("visibilitychange", () => this.#report());
    document.addEventListener("swapped", () => {
      const wasCalled = this.#isCalled;
      this.#isCalled = all(document, "[data-calls]").length > 0;
      if (!this.#isCalled || wasCalled) return;
      byId("answer-call").setAttribute("href", byId("way-back").getAttribute("href") ?? "");
      sound("turn");
    });
    const button = byId("call-me");
    button.addEventListener("click", async () => {
      const problem = (await turnNoticesOn()) || (await tryToPost(button.dataset.address ?? ""));
      say(button, problem, true);
    });
  }

  /** @param {View} view */
  show(view) {
    this.#view = view;
    this.#report();
    if (view.phase !== "waiting") return;
    byId("meanwhile").hidden = view.you === null || view.seats.length === view.table.seats;
    const minutes = Math.round((view.on_call_ms_left ?? 0) / 60_000);
    byId("call-me").hidden = minutes > 0;
    const kept = gettext(
      "You can put the phone away: a notice will call you. Your seat is kept for %(minutes)s min.",
      { minutes },
    );
    setText(byId("on-call"), minutes ? kept : "");
  }

  /** A new socket counts as looked at. */
  reconnected() {
    this.#isLooking = true;
    this.#report();
  }

  /** Nobody gets a notice about a table that they look at, and a game does not begin unseen. */
  #report() {
    const view = this.#view;
    const matters = view && view.you !== null && (view.phase === "waiting" || view.paused);
    const looking = !(matters && document.hidden);
    if (looking !== this.#isLooking && this.send({ type: "looking", looking }))
      this.#isLooking = looking;
  }
}
