/** A socket that comes back by itself after a drop, a sleep or a change of network. */

import { byId, setText } from "./dom.js";
import { hear, refreshAll, sharedTopics } from "./live_parts.js";

const CLOSED_FOR_GOOD = 4403;
const CLOSED_TRY_AGAIN = 4503;
const LONGEST_MOVE_MS = 3000;
// The server sends a heartbeat after four seconds of silence.
const LONGEST_SILENCE_MS = 10_000;
// Longer than nginx waits for a process that stands still, before it tries another.
const LONGEST_HANDSHAKE_MS = 15_000;
const LONGEST_PAUSE_MS = 3000;
// The browser says when it is online again, so this is only in case it does not.
const OFFLINE_PAUSE_MS = 20_000;
const PROBE = "/manifest.webmanifest";

/** @typedef {"open" | "moving" | "lost" | "refused"} Status "moving" is to another process */

let isLeavingForATable = false;
addEventListener("pageshow", () => {
  isLeavingForATable = false;
});

/** @param {string} table its address, to which a page that awaits a call goes at once */
function goToTable(table) {
  const awaits = document.querySelector("[data-awaits-a-call], #waiting:not([hidden])");
  if (!awaits || table === location.pathname) return;
  isLeavingForATable = true;
  location.assign(table);
}

export class LiveSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #attempts = 0;
  #timer = 0;
  /** @type {AbortController | null} */
  #probing = null;
  #heardAt = 0;
  /** @type {string[]} */
  #followed = [];
  #unanswered = 0;
  #hasMissedNudges = false;
  /** @type {Status | null} */
  #status = null;

  /**
   * @param {string} path
   * @param {(frame: any) => void} onFrame
   * @param {(status: Status) => void} onStatus
   */
  constructor(path, onFrame, onStatus = () => {}) {
    this.address = location.origin.replace(/^http/, "ws") + path;
    this.onFrame = onFrame;
    this.onStatus = onStatus;
    document.addEventListener("swapped", () => this.#status === "open" && this.#follow());
    addEventListener("online", () => this.#connect());
    addEventListener("offline", () => this.#lose());
    addEventListener("pagehide", () => this.#drop());
    addEventListener("pageshow", (event) => event.persisted && this.#connect());
    document.addEventListener("visibilitychange", () => {
      // Timers stand still while a phone sleeps, so ask the wall clock.
      const isStale = Date.now() - this.#heardAt > LONGEST_SILENCE_MS * 0.6;
      if (!document.hidden && isStale) this.#connect();
    });
    this.#connect();
  }

  /**
   * @param {object} frame
   * @returns {boolean} whether it went out
   */
  send(frame) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(frame));
    return true;
  }

  #connect() {
    if (this.#status === "refused") return;
    if (this.#socket) this.#report("lost");
    this.#drop();
    this.#unanswered = 0;
    this.#socket = new WebSocket(this.address);
    this.#socket.onmessage = (event) => {
      const frame = JSON.parse(event.data);
      this.#awaitNextFrame();
      if (frame.type === "nudge" && frame.table) goToTable(frame.table);
      if (isLeavingForATable) return;
      this.#keepPartsLive(frame);
      if (frame.type === "outage") setText(byId("outage"), frame.message);
      else if (frame.type !== "error" && this.#status !== "open") setText(byId("outage"), "");
      this.onFrame(frame);
      if (frame.type === "error") return;
      this.#attempts = 0;
      this.#report("open");
    };
    this.#socket.onclose = (event) => {
      if (event.code === CLOSED_TRY_AGAIN && this.#status === "open") return this.#move();
      if (event.code !== CLOSED_FOR_GOOD) return this.#lose();
      this.#drop();
      this.#report("refused");
    };
    this.#awaitNextFrame(LONGEST_HANDSHAKE_MS);
  }

  /** @param {any} frame */
  #keepPartsLive(frame) {
    if (frame.type === "error") return;
    const isBack = frame.type === "outage" && !frame.down.length;
    if (this.#status !== "open" || isBack) {
      // Nudges may have been missed. The parts are loaded only once the server sends all again.
      this.#followed = [];
      this.#hasMissedNudges = true;
      this.#follow();
    }
    if (frame.type === "following") this.#unanswered--;
    if (this.#hasMissedNudges && !this.#unanswered) {
      this.#hasMissedNudges = false;
      refreshAll();
    } else if (frame.type === "nudge" || frame.type === "following") hear(frame.topics ?? []);
    if (frame.type === "nudge") dispatchEvent(new Event("nudge"));
  }

  #follow() {
    const topics = sharedTopics();
    if (topics.every((topic) => this.#followed.includes(topic))) return;
    if (!this.send({ type: "follow", topics })) return;
    this.#followed = topics;
    this.#unanswered++;
  }

  #awaitNextFrame(patience = LONGEST_SILENCE_MS) {
    this.#heardAt = Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), patience);
  }

  /** A process that restarts asks us to connect to another. The player is not told of that. */
  #move() {
    this.#drop();
    this.#report("moving");
    this.#connect();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#report("lost");
      this.#awaitNextFrame(LONGEST_HANDSHAKE_MS);
    }, LONGEST_MOVE_MS);
  }

  #lose() {
    if (this.#status === "refused") return;
    this.#drop();
    this.#report("lost");
    // Spread out, so that a restarted server is not met by everyone at once.
    const growing = Math.min(LONGEST_PAUSE_MS, 250 * 2 ** this.#attempts++);
    const pause = navigator.onLine ? growing : OFFLINE_PAUSE_MS;
    const retry = () => (this.#attempts > 1 ? this.#connectIfAnswered() : this.#connect());
    this.#timer = setTimeout(retry, pause * (0.5 + Math.random() / 2));
  }

  /** Firefox holds a socket back for longer after each that failed, but not a plain request. */
  async #connectIfAnswered() {
    this.#probing = new AbortController();
    const { signal } = this.#probing;
    this.#timer = setTimeout(() => this.#lose(), LONGEST_SILENCE_MS);
    const answer = await fetch(PROBE, { method: "HEAD", cache: "no-store", signal }).catch(
      () => null,
    );
    if (signal.aborted) return;
    if (answer?.ok) this.#connect();
    else this.#lose();
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#probing?.abort();
    if (!this.#socket) return;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {Status} status */
  #report(status) {
    if (status === this.#status) return;
    this.#status = status;
    this.onStatus(status);
  }
}
