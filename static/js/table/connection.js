/** The table's socket, and what the page shows when it is lost or refused. */

import { byId, dialogById, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { LiveSocket } from "../socket.js";
import { dismiss, notify } from "./notices.js";
import { nonce, page } from "./page.js";

// We hear of a login in another tab before that tab has its new cookie.
const LOGIN_ARRIVES_MS = 1000;

/** @type {LiveSocket} */
let socket;
let lastRefusal = "";
let isLeaving = false;

/**
 * @param {(frame: any) => void} onFrame
 * @param {() => void} onOpen also after every reconnect
 */
export function connect(onFrame, onOpen) {
  socket = new LiveSocket(`/ws/tables/${page.code}/?nonce=${nonce()}`, onFrame, (status) => {
    byId("game").dataset.connection = status;
    setText(byId("connection"), status === "lost" ? gettext("Connection lost. Reconnecting…") : "");
    if (status === "open") onOpen();
    if (status === "refused" && !isLeaving) showRefused();
  });
  // Getting up closes the socket a moment before the next page comes.
  for (const id of ["leave", "cancel"]) {
    byId(id).addEventListener("click", () => {
      isLeaving = true;
    });
  }
  byId("question").addEventListener("close", () => {
    isLeaving &&= dialogById("question").returnValue === "yes";
  });
}

/** @param {object} frame */
export function send(frame) {
  return socket.send(frame);
}

/** @param {string} cause */
export function reload(cause) {
  isLeaving = true;
  setTimeout(() => location.reload(), cause === "login" ? LOGIN_ARRIVES_MS : 0);
}

/** @param {{code: string, message: string}} error kept, in case the server closes the socket next */
export function showError({ code, message }) {
  lastRefusal = message;
  byId("refused-login").hidden = code !== "signed_out";
  notify(message);
}

function showRefused() {
  for (const id of ["refused-reason", "connection"]) setText(byId(id), lastRefusal);
  dismiss();
  byId("play").inert = true;
  dialogById("refused").showModal();
}
