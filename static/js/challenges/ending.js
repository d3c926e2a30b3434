/** Loads a challenge's result onto the table's end screen. A nudge does too, but may be lost. */

import { byId } from "../dom.js";
import { load } from "../fragments.js";

let hasEnded = false;

function loadAtTheEnd() {
  if (hasEnded || byId("felt").dataset.phase !== "over") return;
  hasEnded = true;
  load(byId("challenge-result"));
}

new MutationObserver(loadAtTheEnd).observe(byId("felt"), { attributeFilter: ["data-phase"] });
loadAtTheEnd();
