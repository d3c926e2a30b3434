/** Keeps the lobby's lists up to date, and hides the tables that are not for this viewer. */

import { all, byId, pageData, targetOf } from "./dom.js";
import { swap } from "./fragments.js";
import { gettext } from "./i18n.js";
import { openPlayerCard } from "./player_cards.js";
import { LiveSocket } from "./socket.js";
import { recall, remember } from "./storage.js";

/** @type {{id: number | null, friends: number[], blocked: number[]}} */
const viewer = pageData("viewer");
const filters = /** @type {HTMLSelectElement[]} */ (all(byId("filters"), "select"));
const level = /** @type {HTMLSelectElement} */ (byId("practice-level"));

/** @param {HTMLElement} row */
function isForViewer({ dataset }) {
  const host = Number(dataset.host);
  const isWelcome =
    dataset.access === "anyone" || host === viewer.id || viewer.friends.includes(host);
  return isWelcome && !viewer.blocked.includes(host);
}

/** @param {HTMLElement} row */
function fitsFilters({ dataset }) {
  return filters.every(({ name, value }) => !value || dataset[name] === value);
}

function filter() {
  const rows = all(byId("open-tables"), "[data-table]");
  for (const row of rows) {
    row.hidden = !(isForViewer(row) && fitsFilters(row));
    if (Number(row.dataset.host) === viewer.id) {
      byId(`sit-${row.dataset.table}`).textContent = gettext("Your table");
    }
  }
  byId("open-tables").hidden = rows.every((row) => row.hidden);
  byId("no-tables").hidden = rows.some(isForViewer);
  byId("no-fitting-tables").hidden = !(byId("open-tables").hidden && rows.some(isForViewer));
}

for (const select of [...filters, level]) {
  select.value = recall(`filter ${select.name}`, select.value);
  select.addEventListener("change", () => {
    remember(`filter ${select.name}`, select.value);
    filter();
  });
}
filter();

document.addEventListener("click", (event) => {
  const name = targetOf(event, "[data-player]")?.dataset.player;
  if (name) openPlayerCard(name);
});

/** @type {string[]} */
let parts = [];

/** @param {string | number} part new text, or the place of a part in the last frame */
const textOf = (part) => (typeof part === "number" ? parts[part] : part);

new LiveSocket(
  "/ws/lobby/",
  (frame) => {
    if (frame.type !== "listing") return;
    parts = frame.parts.map(textOf);
    swap(byId("listing"), parts.join(""));
    filter();
  },
  (status) => {
    byId("listing").dataset.connection = status;
    byId("listing-lost").hidden = status === "open" || status === "moving";
  },
);
