/** The side panel. Where it does not fit beside the table, it is a drawer with a page at a time. */

import { all, byId, scrollToEnd, setText } from "../../dom.js";
import { lastLineRead, memorize } from "../page.js";
import { prefers } from "../preferences.js";

/** @import { State } from "../protocol.js" */

const ROOM_FOR_PANEL = matchMedia("(min-width: 62rem) and (min-height: 32rem)");
const LISTS = "#chat-lines, #round-moves, #sheet-scroll";

/** @type {number[]} */
let unread = [];

export function bindPanel() {
  byId("panel-toggle").addEventListener("click", () => {
    turnTo(unread.length ? "chat" : "scores");
    setPanelOpen(!isPanelOpen(), true);
  });
  for (const button of all(document, "[data-turns-to]")) {
    button.addEventListener("click", () => {
      turnTo(button.dataset.turnsTo ?? "");
      setPanelOpen(true, !isPanelOpen());
    });
  }
  byId("panel-close").addEventListener("click", () => setPanelOpen(false, true));
  byId("panel").addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    foldDrawer();
    const [onTheFelt] = all(
      document,
      ".stage:not([hidden]) [tabindex], .stage:not([hidden]) button:not([hidden])",
    );
    (onTheFelt ?? byId("stock")).focus();
  });
  byId("panel-shade").addEventListener("click", () => setPanelOpen(false));
  ROOM_FOR_PANEL.addEventListener("change", () => setPanelOpen(ROOM_FOR_PANEL.matches));
  // A list that changes its height would otherwise lose sight of its end.
  const resizes = new ResizeObserver((lists) => {
    for (const { target } of lists) scrollToEnd(target);
  });
  for (const list of all(document, LISTS)) resizes.observe(list);
  turnTo("scores");
  setPanelOpen(ROOM_FOR_PANEL.matches);
}

function isPanelOpen() {
  return byId("game").dataset.panel === "open";
}

export function showsChat() {
  return isPanelOpen() && (ROOM_FOR_PANEL.matches || byId("panel").dataset.page === "chat");
}

/**
 * @param {boolean} isOpen
 * @param {boolean} movesFocus
 */
export function setPanelOpen(isOpen, movesFocus = false) {
  byId("game").dataset.panel = isOpen ? "open" : "folded";
  byId("panel-toggle").ariaExpanded = String(isOpen);
  all(document, LISTS).forEach(scrollToEnd);
  if (movesFocus) byId(isOpen ? "panel-close" : "panel-toggle").focus();
  showUnread();
}

/**
 * Folds the drawer for a pause, and for a result or Close unless somebody is writing in it.
 * @param {State} state
 */
export function uncoverFelt({ view, before }) {
  if (view.paused && !before?.paused) foldDrawer();
  const isNewPhase = before && before.phase !== view.phase;
  const needsTheFelt = !byId("outcome").hidden || view.close_with.length > 0;
  if (isNewPhase && needsTheFelt && document.activeElement !== byId("chat-text")) foldDrawer();
}

/** Folds the panel away if it covers the table. */
export function foldDrawer() {
  if (!ROOM_FOR_PANEL.matches) setPanelOpen(false);
}

export function goToChat() {
  if (byId("chat").hidden || !prefers("chat")) return;
  turnTo("chat");
  setPanelOpen(true);
  byId("chat-text").focus();
}

/** @param {number} id of a chat line */
export function addUnread(id) {
  if (id > lastLineRead()) unread.push(id);
  showUnread();
}

/** @param {number[]} ids of chat lines that are gone */
export function removeUnread(ids) {
  unread = unread.filter((id) => !ids.includes(id));
  showUnread();
}

/** @param {string} page */
function turnTo(page) {
  byId("panel").dataset.page = page;
  for (const tab of all(byId("panel"), "[data-turns-to]"))
    tab.ariaPressed = String(tab.dataset.turnsTo === page);
}

function showUnread() {
  if (showsChat() && unread.length) {
    memorize({ chatRead: Math.max(...unread) });
    unread = [];
  }
  byId("unread").hidden = !unread.length;
  byId("panel").classList.toggle("panel--unread", unread.length > 0);
  setText(byId("unread-count"), String(unread.length));
}
