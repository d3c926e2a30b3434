/** The live table: draws each view from the socket, and routes its other frames. */

import { byId } from "../dom.js";
import { showClock, startClock } from "./board/clock.js";
import { placeBubbles, showBubble } from "./chat/bubbles.js";
import * as chat from "./chat/chat.js";
import { bindReactions, delayNudge, showNudge } from "./chat/reactions.js";
import { showCoaching, showHint } from "./coaching.js";
import { connect, reload, send, showError } from "./connection.js";
import { withFaces } from "./faces.js";
import { Controls } from "./input/controls.js";
import { bindRequests, resendRequests, showRequests } from "./input/requests.js";
import { bindMissed, recheckMissed, showMissed } from "./missed.js";
import { narrate } from "./narration.js";
import { bindNotices, notify } from "./notices.js";
import { page } from "./page.js";
import { bindAbsence, showAbsence } from "./panels/absence.js";
import { bindInvite, showFacts, showInvite, showOtherRules } from "./panels/facts.js";
import { bindMeanwhile, resendVisibility, showMeanwhile } from "./panels/meanwhile.js";
import { bindPace, showPace } from "./panels/pace.js";
import { bindPanel, goToChat, uncoverFelt } from "./panels/panel.js";
import { bindParts, showParts } from "./panels/parts.js";
import { bindPause, resumeByForm, showPause } from "./panels/pause.js";
import { bindPlayerCards, rememberPlayers } from "./panels/players.js";
import { showRoundMoves } from "./panels/round_moves.js";
import { showWaiting } from "./panels/waiting.js";
import { bindPreferences, prefers } from "./preferences.js";
import { renderWith } from "./render.js";
import { showOutcome } from "./results/outcome.js";
import { showSheet } from "./results/sheet.js";
import { rememberSeenCards } from "./seen_cards.js";
import { soundMoves } from "./sounds.js";
import { alertIfYourTurn, bindTurnAlerts, showTurnAlerts } from "./turn_alerts.js";

const RESEND_MS = 2000;
const RETRYABLE_ERRORS = ["unavailable", "too_many_messages"];

bindPreferences();
bindNotices();
bindTurnAlerts();
bindPanel();
chat.bindChat();
bindReactions();
bindMissed();
bindMeanwhile();
bindParts();
bindPace();
bindAbsence();
bindRequests();
bindPlayerCards();
bindInvite();
bindPause();
startClock();
byId("hint").addEventListener("click", () => send({ type: "hint" }));

const controls = new Controls(send, goToChat);
const { moves } = controls;
let resendTimer = 0;

const render = renderWith([
  showWaiting,
  controls.show,
  rememberSeenCards,
  rememberPlayers,
  showCoaching,
  narrate,
  soundMoves,
  showOutcome,
  showMissed,
  showMeanwhile,
  showPace,
  showAbsence,
  showPause,
  showParts,
  uncoverFelt,
  showSheet,
  showFacts,
  showOtherRules,
  showInvite,
  showRoundMoves,
  chat.showChat,
  showNudge,
  placeBubbles,
  showTurnAlerts,
  showClock,
  showRequests,
]);

/** @param {import("./protocol.js").Line} line */
function onLine(line) {
  if (!chat.addLine(line) || line.earlier || !prefers("chat")) return;
  showBubble(moves.view?.seats.findIndex(({ name }) => name === line.name) ?? -1, line);
  if (line.phrase !== "nudge") return;
  delayNudge();
  alertIfYourTurn();
}

/** @param {import("./protocol.js").View} view */
function show(view) {
  // A player may take a new name while the page is open.
  if (view.you !== null) page.viewer = view.seats[view.you].name;
  render(withFaces(view));
}

function resend() {
  moves.resend();
  resendRequests();
  chat.resendChat();
}

/** @param {any} frame */
function onFrame(frame) {
  if (frame.type === "view") show(frame);
  else if (frame.type === "hint") showHint(frame, controls);
  else if (frame.type === "chat") onLine(frame);
  else if (frame.type === "chat_hidden") chat.removeLines(frame.ids);
  else if (frame.type === "chat_renamed") chat.renameLines(frame.ids, frame.name);
  // The page then says why and until when, or shows the seat to the account that now has it.
  else if (frame.cause === "ban" || frame.cause === "login") reload(frame.cause);
  else if (frame.code === "table_closed" && moves.view?.table.assigned) reload(frame.code);
  else if (frame.code === "seated_elsewhere") resumeByForm();
  else if (frame.type === "error" && frame.key) chat.refuseLine(frame);
  else if (frame.type === "error" && RETRYABLE_ERRORS.includes(frame.code)) {
    // The move stays on the table until the server can store it.
    notify(frame.message);
    clearTimeout(resendTimer);
    resendTimer = setTimeout(resend, RESEND_MS);
  } else if (frame.type === "error") {
    showError(frame);
    moves.takeBack();
  }
}

connect(onFrame, () => {
  resend();
  recheckMissed();
  resendVisibility();
});
