import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { WakeLockKeeper } from "../../static/js/table/wake_lock.js";

/** As WebKit's WakeLock.cpp: it grants a lock during a tap, and any later one of that page. */
class Safari {
  isInATap = false;
  wasAllowed = false;
  locks = [];

  async request() {
    this.wasAllowed ||= this.isInATap;
    if (!this.wasAllowed || document.hidden) throw new DOMException("", "NotAllowedError");
    const lock = { released: false, release: async () => Object.assign(lock, { released: true }) };
    this.locks.push(lock);
    return lock;
  }

  tap() {
    document.dispatchEvent(new Event("pointerup"));
    this.isInATap = true;
    for (const type of ["touchend", "click"]) document.dispatchEvent(new Event(type));
    this.isInATap = false;
  }

  setHidden(isHidden) {
    document.hidden = isHidden;
    for (const lock of this.locks) lock.released ||= isHidden;
    document.dispatchEvent(new Event("visibilitychange"));
  }

  async held() {
    await settled();
    return this.locks.filter((lock) => !lock.released).length;
  }
}

let safari;
let keeper;

beforeEach(() => {
  safari = new Safari();
  globalThis.document = new EventTarget();
  Object.defineProperty(globalThis, "navigator", {
    value: { wakeLock: safari },
    configurable: true,
  });
  keeper = new WakeLockKeeper();
});

test("a lock that was refused is asked for again at the first tap", async () => {
  keeper.want(true);
  assert.equal(await safari.held(), 0);
  safari.tap();
  assert.equal(await safari.held(), 1);
});

test("it is taken again when the page comes back, and let go when the game ends", async () => {
  keeper.want(true);
  safari.tap();
  await settled();
  safari.setHidden(true);
  safari.setHidden(false);
  assert.equal(await safari.held(), 1);
  keeper.want(false);
  safari.tap();
  assert.equal(await safari.held(), 0);
});

test("a lock that comes when it is no longer wanted is let go", async () => {
  keeper.want(true);
  safari.tap();
  keeper.want(false);
  assert.equal(await safari.held(), 0);
});
