/** A score pad's page, and the page that corrects one of its rounds. */

import { byId } from "../dom.js";
import { WakeLockKeeper } from "../table/wake_lock.js";
import { bindKeypad } from "./keypad.js";
import { bindSending } from "./sending.js";

const wakeLock = new WakeLockKeeper();
const keepAwake = () => wakeLock.want(Boolean(document.querySelector("[data-keeps-awake]")));

if (byId("pad").dataset.source) bindSending();
bindKeypad();
document.addEventListener("swapped", keepAwake);
keepAwake();
