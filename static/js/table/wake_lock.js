/** Keeping the screen on. */

export class WakeLockKeeper {
  #isWanted = false;
  /** @type {WakeLockSentinel | null} */
  #lock = null;

  constructor() {
    // A browser lets the lock go when the tab is hidden. Safari gives the first only after a tap.
    for (const type of ["visibilitychange", "pointerup", "touchend", "click", "keydown"]) {
      document.addEventListener(type, () => this.#update(), { capture: true });
    }
  }

  /** @param {boolean} isWanted */
  want(isWanted) {
    this.#isWanted = isWanted;
    this.#update();
  }

  get #isHeld() {
    return this.#lock?.released === false;
  }

  async #update() {
    if (!this.#isWanted) {
      if (this.#isHeld) await this.#lock?.release();
    } else if (!this.#isHeld && !document.hidden) {
      const lock = await navigator.wakeLock?.request("screen").catch(() => null);
      // One tap asks several times, since browsers differ in which of its events counts.
      if (this.#isHeld || !this.#isWanted) await lock?.release();
      else this.#lock = lock;
    }
  }
}
