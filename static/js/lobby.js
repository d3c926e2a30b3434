/** Keeps the lobby's lists up to date, and hides the tables that do not fit the filters. */

import { all, byId, setText, targetOf } from "./dom.js";
import { followPlayer } from "./follow_player.js";
import { swap } from "./fragments.js";
import { gettext } from "./i18n.js";
import { hasFinished, savedStep } from "./learn/progress.js";
import { openPlayerCard } from "./player_cards.js";
import { LiveSocket } from "./socket.js";
import { recall, remember } from "./storage.js";

const TABLES_WORTH_FILTERING = 8;

const filters = /** @type {HTMLSelectElement[]} */ (all(byId("filters"), "select"));
const practice = /** @type {HTMLSelectElement[]} */ (all(byId("practice"), "select"));

/** @param {HTMLElement} row */
function fitsFilters({ dataset }) {
  return filters.every(({ name, value }) => !value || dataset[name] === value);
}

function filter() {
  const rows = all(byId("open-tables"), "[data-table]");
  const areMany = rows.length >= TABLES_WORTH_FILTERING;
  byId("filters").hidden = !areMany;
  for (const row of rows) {
    row.hidden = areMany && !fitsFilters(row);
    const hasOwnRules = row.dataset.preset === byId("listing").dataset.ownPreset;
    row.classList.toggle("open-table--own-rules", hasOwnRules);
  }
  byId("open-tables").hidden = rows.every((row) => row.hidden);
  byId("no-fitting-tables").hidden = !(byId("open-tables").hidden && rows.length);
}

function showChoices() {
  filter();
  const chosen = practice.map((select) => select.selectedOptions[0]?.text);
  setText(byId("practice-chosen"), chosen.join(" · "));
}

for (const select of [...filters, ...practice]) {
  // Browsers already keep the level as "filter level".
  const isFilter = filters.includes(select) || select.name === "level";
  const key = `${isFilter ? "filter" : "practice"} ${select.name}`;
  select.value = recall(key, select.value);
  select.addEventListener("change", () => {
    remember(key, select.value);
    showChoices();
  });
}
showChoices();

for (const box of /** @type {HTMLInputElement[]} */ (all(document, "#rated"))) {
  box.checked = recall("plays rated", false);
  box.addEventListener("change", () => remember("plays rated", box.checked));
}

function inviteToLearn() {
  for (const link of all(document, "#learn")) {
    link.hidden = hasFinished();
    if (savedStep()) setText(all(link, "span")[0], gettext("Go on with the guided game"));
  }
}
inviteToLearn();
// The browser's Back button may show this page again without loading it.
addEventListener("pageshow", inviteToLearn);

document.addEventListener("click", (event) => {
  const name = targetOf(event, "[data-player]")?.dataset.player;
  if (name) openPlayerCard(name);
});

// What was typed and chosen goes along to the page with all the options.
document.getElementById("own-rules")?.addEventListener("click", ({ currentTarget }) => {
  const link = /** @type {HTMLAnchorElement} */ (currentTarget);
  const chosen = all(byId("my-people"), "[name=access], [name=name], select");
  const fields = /** @type {HTMLInputElement[]} */ (chosen).map(({ name, value }) => [name, value]);
  link.search = String(new URLSearchParams(fields));
});

/** @type {string[]} */
let parts = [];

/** @param {string | number} part new text, or the place of a part in the last frame */
const textOf = (part) => (typeof part === "number" ? parts[part] : part);

const follow = followPlayer();
let lastRefusal = "";

new LiveSocket(
  "/ws/lobby/",
  (frame) => {
    follow(frame);
    if (frame.type === "error") lastRefusal = frame.message;
    if (frame.type !== "listing") return;
    parts = frame.parts.map(textOf);
    swap(byId("listing"), parts.join(""));
    filter();
  },
  (status) => {
    byId("listing").dataset.connection = status;
    byId("listing-lost").hidden = status === "open" || status === "moving";
    const lost = gettext("Connection lost. Reconnecting…");
    setText(byId("listing-lost"), status === "refused" ? lastRefusal : lost);
  },
);
