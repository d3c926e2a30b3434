/** The live parts that a table's page needs only at times. One that is not due loads nothing. */

import { byId, targetOf } from "../../dom.js";
import { load } from "../../fragments.js";
import { memorize, memory } from "../page.js";
import { prefers } from "../preferences.js";

/** @import { State, View } from "../protocol.js" */

/** @type {View | null} */
let shown = null;

export function bindParts() {
  addEventListener("preferred", follow);
  byId("seekers").addEventListener("click", (event) => {
    if (!targetOf(event, "#no-seekers")) return;
    memorize({ wantsNoSeekers: true });
    follow();
  });
}

/** @param {State} state */
export function showParts({ view }) {
  shown = view;
  follow();
}

/**
 * @param {View} view
 * @returns {Record<string, boolean>} by id
 */
function dueAt({ you, phase, table }) {
  const isSolo = you !== null && table.practice;
  const isPublic = table.access === "anyone";
  // The table's club or tournament, or after a game the offer to keep its players as a club.
  const mayHaveGroup = table.assigned || (you !== null && !isPublic && !table.practice);
  return {
    "waiting-club": mayHaveGroup && phase === "waiting",
    "ending-club": mayHaveGroup && phase === "over",
    "nearest-table": you !== null && isPublic && phase === "waiting",
    seekers: isSolo && prefers("seekers") && !memory().wantsNoSeekers,
    progress: you !== null && !table.assigned && phase === "over",
  };
}

function follow() {
  for (const [id, isDue] of Object.entries(shown ? dueAt(shown) : {})) {
    const part = byId(id);
    part.hidden = !isDue;
    if (!isDue) delete part.dataset.source;
    else if (!part.dataset.source) {
      part.dataset.source = part.dataset.address;
      load(part);
    }
  }
}
