/** While a table waits, its player may practise, or leave and be called by a notice. */

import { all, byId, setText } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { turnNoticesOn } from "../../push.js";
import { say, tryToPost } from "../../quiet_forms.js";
import { send } from "../connection.js";
import { sound } from "../sounds.js";

/** @import { State, View } from "../protocol.js" */

/** @type {View | null} */
let shown = null;
let isLooking = true;
let isCalled = false;

export function bindMeanwhile() {
  document.addEventListener("visibilitychange", sendVisibility);
  document.addEventListener("swapped", () => {
    const wasCalled = isCalled;
    isCalled = all(document, "[data-calls]").length > 0;
    if (!isCalled || wasCalled) return;
    byId("answer-call").setAttribute("href", byId("way-back").getAttribute("href") ?? "");
    sound("turn");
  });
  const button = byId("call-me");
  button.addEventListener("click", async () => {
    const problem = (await turnNoticesOn()) || (await tryToPost(button.dataset.address ?? ""));
    say(button, problem, true);
  });
}

/** @param {State} state */
export function showMeanwhile({ view }) {
  shown = view;
  sendVisibility();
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
export function resendVisibility() {
  isLooking = true;
  sendVisibility();
}

/** Nobody gets a notice about a table that they look at, and a game does not begin unseen. */
function sendVisibility() {
  const matters = shown && shown.you !== null && (shown.phase === "waiting" || shown.paused);
  const looking = !(matters && document.hidden);
  if (looking !== isLooking && send({ type: "looking", looking })) isLooking = looking;
}
