/** What the players can do about somebody who is away. The server says when they may. */
import { byId, dialogById, setText } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { ask } from "../../questions.js";
import { yourSeat } from "../protocol.js";

/** @import { Attention } from "../attention.js" */
/** @import { View } from "../protocol.js" */

export class Absence {
  /** @type {View | null} */
  #view = null;
  /** @type {number[]} */
  away = [];
  #askedAbout = -1;
  #timer = 0;

  /**
   * @param {(frame: object) => boolean} send
   * @param {Attention} attention
   * @param {() => void} onChange called when somebody has been away for long enough
   */
  constructor(send, attention, onChange) {
    this.attention = attention;
    this.send = send;
    this.onChange = onChange;
    byId("play-for").addEventListener("click", ({ detail }) => {
      if (detail < 2) this.#send("play_for", this.away[0]);
    });
    byId("more-remedies").addEventListener("click", () => this.offerRemedies(this.away[0]));
    byId("take-back").addEventListener("click", () => send({ type: "back" }));
  }

  /** @param {View} view */
  show(view) {
    this.#view = view;
    clearTimeout(this.#timer);
    const overdue = view.absent.filter((each) => !each.ms_left).map((each) => each.seat);
    this.away = overdue.filter((seat) => seat !== view.you);
    const isLate = overdue.length > this.away.length && !view.paused;
    if (isLate && byId("awaited").hidden) this.attention.ring();
    byId("awaited").hidden = !isLate;
    const wait = Math.min(...view.absent.map((each) => each.ms_left || Infinity));
    if (wait < Infinity) this.#timer = setTimeout(() => this.#passTime(view, wait), wait);
    byId("absence").hidden = view.paused || !this.away.length;
    if (this.away.length) setText(byId("absence-text"), awayText(view, this.away[0]));
    if (!this.away.includes(this.#askedAbout)) dialogById("remedies").close();
    const you = yourSeat(view);
    const isRunning = view.table.casual && !view.paused && view.phase !== "over";
    byId("stood-in").hidden = !(isRunning && you?.computer && you.online && !you.out);
  }

  /**
   * @param {View} view
   * @param {number} ms
   */
  #passTime(view, ms) {
    const absent = view.absent.map(({ seat, ms_left }) => ({
      seat,
      ms_left: Math.max(0, ms_left - ms),
    }));
    this.show({ ...view, absent });
    this.onChange();
  }

  /** @param {number} seat */
  async offerRemedies(seat) {
    if (!this.#view) return;
    this.#askedAbout = seat;
    setText(byId("remedies-title"), awayText(this.#view, seat));
    byId("remedy-turn").hidden = byId("remedy-pause").hidden = this.#view.paused;
    byId("remedy-ends").hidden = this.#view.seats.filter(({ out }) => !out).length > 2;
    const type = await ask("remedies");
    if (type) this.#send(type, seat);
  }

  /**
   * @param {string} type
   * @param {number} seat
   */
  #send(type, seat) {
    this.send({ type, seat, seq: this.#view?.seq });
  }
}

/**
 * @param {View} view
 * @param {number} seat
 */
function awayText(view, seat) {
  const { name, online } = view.seats[seat];
  return online
    ? gettext("%(name)s is not answering.", { name })
    : gettext("%(name)s is away.", { name });
}
