/** A player's card in a dialog, opened by anything with `data-player`. */

import { byId, dialogById, fill, targetOf } from "./dom.js";
import { load } from "./fragments.js";
import { say } from "./quiet_forms.js";

/**
 * @param {string} name
 * @param {{table?: string, line?: string}} where
 */
export function openPlayerCard(name, { table = "", line } = {}) {
  const holder = byId("player-card");
  const base = `/players/${encodeURIComponent(name)}`;
  holder.dataset.source = `${base}/card/?table=${table}`;
  load(holder, line ? `${base}/report/?part&table=${table}&line=${line}` : undefined);
  showOnly(holder);
}

/**
 * For a guest, who has no card to come back to.
 * @param {string} nickname
 * @param {string} table
 * @param {string} line of the chat
 */
export function openReport(nickname, table, line = "") {
  const holder = byId("player-card");
  const address = `/players/${encodeURIComponent(nickname)}/report/`;
  holder.dataset.source = `${address}?part&table=${table}&line=${line}`;
  load(holder);
  showOnly(holder);
}

/**
 * For a computer or a guest, who have no profile.
 * @param {Node[]} parts
 */
export function openPlainCard(...parts) {
  fill(byId("player-without-profile"), ...parts);
  showOnly(byId("player-without-profile"));
}

/** @param {HTMLElement} card */
function showOnly(card) {
  for (const id of ["player-card", "player-without-profile"]) byId(id).hidden = id !== card.id;
  say(card, "");
  dialogById("player").showModal();
}

document.addEventListener("click", (event) => {
  const link = targetOf(event, "a[data-in-place]");
  if (!link) return;
  event.preventDefault();
  load(byId("player-card"), `${link.getAttribute("href")}&part`);
});
