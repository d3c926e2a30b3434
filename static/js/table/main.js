/** The live table: joins the socket, the board and the player's input. */

import { byId, dialogById, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { ask } from "../questions.js";
import { LiveSocket } from "../socket.js";
import { Attention } from "./attention.js";
import { Board } from "./board/board.js";
import { Bubbles } from "./board/bubbles.js";
import { Clock } from "./board/clock.js";
import { showFacts } from "./board/prompt.js";
import { coach, showHint } from "./coaching.js";
import { withFaces } from "./faces.js";
import { Controls } from "./input/controls.js";
import { listenToKeys } from "./input/keys.js";
import { Moves } from "./input/moves.js";
import { listenToPointer } from "./input/pointer.js";
import { Missed } from "./missed.js";
import { narrate } from "./narration.js";
import { bindNotices, dismiss, notify } from "./notices.js";
import { nonce, page } from "./page.js";
import { Absence } from "./panels/absence.js";
import { Chat } from "./panels/chat.js";
import { showClub } from "./panels/club.js";
import { bindInvite } from "./panels/invite.js";
import { Meanwhile } from "./panels/meanwhile.js";
import { showOutcome } from "./panels/outcome.js";
import { Panel } from "./panels/panel.js";
import { bindPause, resumeByForm, showPause } from "./panels/pause.js";
import { bindPlayerCards } from "./panels/players.js";
import { Reactions } from "./panels/reactions.js";
import { seriesText } from "./panels/rematch.js";
import { RoundMoves } from "./panels/round_moves.js";
import { bindDealCheck } from "./panels/seal.js";
import { showSheet } from "./panels/sheet.js";
import { showWaiting } from "./panels/waiting.js";
import { bindPreferences, prefers } from "./preferences.js";
import { yourSeat } from "./protocol.js";
import { witness } from "./witness.js";

/** @import { Status } from "../socket.js" */
/** @import { Line, View } from "./protocol.js" */

const RESEND_MS = 2000;
// We hear of a login in another tab before that tab has its new cookie.
const LOGIN_ARRIVES_MS = 1000;
const WORTH_REPEATING = ["unavailable", "too_many_messages"];

bindPreferences();
bindNotices();
/** @param {object} frame */
const send = (frame) => socket.send(frame);
const board = new Board();
const attention = new Attention();
const clock = new Clock(attention);
const panel = new Panel();
const chat = new Chat(send, panel);
const reactions = new Reactions(chat);
const bubbles = new Bubbles();
const roundMoves = new RoundMoves();
const missed = new Missed();
const meanwhile = new Meanwhile(send);
/** @type {Absence} */
const absence = new Absence(send, attention, () => moves.view && showPause(moves.view, absence));
const moves = new Moves(send, (view) => {
  board.show(view);
  controls.prompt();
});
/** @type {Controls} */
const controls = new Controls(moves, board);
let lastRefusal = "";
let resending = 0;
let isLeaving = false;
/** @type {object | null} it names its round, so sending it again does no harm */
let answerToResult = null;
let isResigning = false;

/** @param {View} view */
function onView(view) {
  const before = moves.view;
  if (view.step !== before?.step) {
    dialogById("pass-up").close();
    answerToResult = null;
    if (controls.selectedPile) controls.selectCard(null);
  }
  showWaiting(view);
  moves.accept(view);
  witness(before, view);
  coach(before, view);
  narrate(before, view);
  showOutcome(before, view);
  missed.show(view);
  meanwhile.show(view);
  absence.show(view);
  showPause(view, absence);
  showClub(view);
  if (view.paused && !before?.paused) panel.makeWay();
  const isNewStep = before && before.phase !== view.phase;
  const needsTheFelt = !byId("outcome").hidden || view.close_with.length > 0;
  // The drawer would hide the result or Close, but is not taken from somebody writing in it.
  if (isNewStep && needsTheFelt && document.activeElement !== byId("chat-text")) panel.makeWay();
  showSheet(view);
  showFacts(view);
  setText(byId("panel-series"), seriesText(view));
  roundMoves.show(view);
  reactions.show(view);
  bubbles.place();
  attention.show(view);
  if (view.phase !== before?.phase && view.seq === 1) dialogById("invite").close();
  if (view.table.pair_limit_reached && view.seq === 1)
    notify(byId("table-facts").textContent ?? "", 6000);
  clock.show(view);
  const you = yourSeat(view);
  byId("chat").hidden = byId("to-chat").hidden = !you || view.table.practice;
  byId("resign").hidden = !you || you.out || view.phase === "waiting" || view.phase === "over";
  isResigning &&= !byId("resign").hidden;
}

/** @param {Line} line */
function onLine(line) {
  if (!chat.add(line) || line.earlier || !prefers("chat")) return;
  const seat = moves.view?.seats.findIndex(({ name }) => name === line.name) ?? -1;
  bubbles.say(seat, line);
  if (line.phrase !== "nudge") return;
  reactions.noteNudge();
  attention.ring();
}

/** @param {number[]} ids */
function hideLines(ids) {
  chat.remove(ids);
  bubbles.remove(ids);
}

function resend() {
  moves.resend();
  if (answerToResult) send(answerToResult);
  if (isResigning) send({ type: "resign" });
  chat.resend();
}

/** @param {string} cause */
function reload(cause) {
  isLeaving = true;
  setTimeout(() => location.reload(), cause === "login" ? LOGIN_ARRIVES_MS : 0);
}

/** @param {any} frame */
function onFrame(frame) {
  if (frame.type === "view") onView(withFaces(frame));
  else if (frame.type === "hint") showHint(frame, controls);
  else if (frame.type === "chat") onLine(frame);
  else if (frame.type === "chat_hidden") hideLines(frame.ids);
  else if (frame.type === "chat_renamed") chat.rename(frame.ids, frame.name);
  // The page then says why and until when, or shows the seat to the account that now has it.
  else if (frame.cause === "ban" || frame.cause === "login") reload(frame.cause);
  else if (frame.code === "table_closed" && moves.view?.table.assigned) reload(frame.code);
  else if (frame.code === "seated_elsewhere") resumeByForm();
  else if (frame.type === "error" && frame.key) chat.refuse(frame);
  else if (frame.type === "error" && WORTH_REPEATING.includes(frame.code)) {
    // The move stays on the table until the server can store it.
    notify(frame.message);
    clearTimeout(resending);
    resending = setTimeout(resend, RESEND_MS);
  } else if (frame.type === "error") {
    lastRefusal = frame.message;
    byId("refused-login").hidden = frame.code !== "signed_out";
    notify(frame.message);
    moves.takeBack();
  }
}

/** @param {Status} status */
function onStatus(status) {
  byId("game").dataset.connection = status;
  setText(byId("connection"), status === "lost" ? gettext("Connection lost. Reconnecting…") : "");
  if (status === "open") {
    resend();
    missed.askAgain();
    meanwhile.reconnected();
  }
  if (status === "refused" && !isLeaving) {
    for (const id of ["refused-reason", "connection"]) setText(byId(id), lastRefusal);
    dismiss();
    byId("play").inert = true;
    dialogById("refused").showModal();
  }
}

const socket = new LiveSocket(`/ws/tables/${page.code}/?nonce=${nonce()}`, onFrame, onStatus);

const SENT_BY = { ready: "ready", "stay-out": "ready", "come-back": "come_back" };
for (const [id, type] of Object.entries(SENT_BY)) {
  byId(id).addEventListener("click", () => {
    answerToResult = { type, round: moves.view?.round };
    send(answerToResult);
  });
}
byId("hint").addEventListener("click", () => send({ type: "hint" }));
byId("resign").addEventListener("click", async () => {
  if (!(await ask("confirm-resign"))) return;
  isResigning = true;
  panel.makeWay();
  send({ type: "resign" });
});
// Getting up closes the socket a moment before the next page comes.
for (const id of ["leave", "cancel"]) {
  byId(id).addEventListener("click", () => {
    isLeaving = true;
  });
}
// A visitor's page has no such dialog.
document.getElementById("question")?.addEventListener("close", () => {
  isLeaving &&= dialogById("question").returnValue === "yes";
});
byId("write").addEventListener("click", () => {
  byId("reactions").hidePopover();
  panel.goToChat();
});
listenToPointer(controls);
listenToKeys(controls, () => panel.goToChat());
bindPlayerCards(() => moves.view);
bindInvite();
bindPause(send);
bindDealCheck();
