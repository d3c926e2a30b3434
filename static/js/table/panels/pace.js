/** The setting for the computers' pace, which the server keeps. */

import { byId } from "../../dom.js";
import { send } from "../connection.js";
import { yourSeat } from "../protocol.js";

/** @import { State } from "../protocol.js" */

const choice = /** @type {HTMLSelectElement} */ (byId("pace"));

export function bindPace() {
  choice.addEventListener("change", () => send({ type: "pace", pace: choice.value }));
}

/** @param {State} state */
export function showPace({ view }) {
  const pace = yourSeat(view)?.pace;
  byId("pacing").hidden = !(pace && view.seats.some((seat) => seat.computer));
  if (pace && choice !== document.activeElement) choice.value = pace;
}
