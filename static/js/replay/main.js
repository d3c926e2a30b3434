/** Steps through a finished game on the real table. The address always names what is shown. */

import { all, byId, fill, make, setText, targetOf } from "../dom.js";
import { load } from "../fragments.js";
import { gettext } from "../i18n.js";
import { Board, clearHint } from "../table/board/board.js";
import { withFaces } from "../table/faces.js";
import { sentenceFor } from "../table/narration.js";
import { bindNotices, dismiss, notify } from "../table/notices.js";
import { page } from "../table/page.js";
import { bindPanel, foldDrawer, setPanelOpen } from "../table/panels/panel.js";
import { bindPreferences } from "../table/preferences.js";
import { renderWith } from "../table/render.js";
import { totalsChart } from "../table/results/chart.js";
import { showOutcome } from "../table/results/outcome.js";
import { showSheet } from "../table/results/sheet.js";
import { bindDealCheck } from "./deal_check.js";

/** @import { State, View } from "../table/protocol.js" */

const ADVICE_SHOWN_MS = 20_000;
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const seatChoice = /** @type {HTMLSelectElement} */ (byId("replay-seat"));
const openHands = /** @type {HTMLInputElement} */ (byId("open-hands"));
const asked = new URLSearchParams(location.search);

bindPreferences();
bindNotices();
bindDealCheck();
bindPanel();
const board = new Board();
const render = renderWith([board.show, board.arrangeByMelds, showOutcome, showSheet, showStep]);
/** @type {(View & {hands: string[][]})[]} */
let views = [];

/** @param {number} turn a move's number in the log */
async function loadSeat(turn) {
  const seat = seatChoice.value;
  const response = await fetch(`/tables/${page.code}/replay.json?seat=${seat}`).catch(() => null);
  if (!response?.ok) return notify(gettext("This could not be loaded. Try again."));
  const game = await response.json();
  if (seat !== seatChoice.value) return;
  views = game.views
    .map((/** @type {View} */ view) => ({
      ...view,
      table: { ...game.table, rematch: [], awaited: [], newcomers: [], rematch_offered: false },
      seats: view.seats.map((each, number) => ({
        ...each,
        ...game.seats[number],
        online: true,
        rating_change: null,
        series_wins: null,
      })),
    }))
    .map(withFaces);
  slider.max = String(views.length);
  drawTotals(views[views.length - 1]);
  goTo(turn);
}

/** @param {View} last */
function drawTotals(last) {
  const keys = last.seats.map(({ name }, seat) => make("bdi", `chart__key series-${seat}`, name));
  fill(byId("totals-chart"), ...totalsChart(last), make("div", "chart__dates", ...keys));
}

/** @param {number} turn */
function goTo(turn) {
  if (!views.length) return;
  dismiss();
  board.hand.select(null);
  clearHint();
  const { hands, ...view } = views[Math.max(1, Math.min(views.length, turn)) - 1];
  view.seats = view.seats.map((seat, number) => ({
    ...seat,
    open: openHands.checked ? hands[number] : null,
  }));
  render(view);
}

/** @param {State} state */
function showStep({ view }) {
  slider.value = String(view.seq);
  const move = view.moves.find((each) => each.seq === view.seq);
  setText(byId("prompt"), move ? sentenceFor(move, { ...view, you: null }) : "");
  setText(byId("position"), `${view.seq} / ${views.length}`);
}

function writeAddress() {
  const query = `?seat=${seatChoice.value}&turn=${slider.value}${openHands.checked ? "&open" : ""}`;
  history.replaceState(null, "", query);
}

/** @type {Record<string, () => number>} */
const STEPS = {
  Home: () => 1,
  ArrowLeft: () => slider.valueAsNumber - 1,
  ArrowRight: () => slider.valueAsNumber + 1,
  End: () => views.length,
};

for (const button of all(document, "[data-step]")) {
  button.addEventListener("click", () => {
    goTo(STEPS[button.dataset.step ?? ""]());
    writeAddress();
  });
}
document.addEventListener("keydown", (event) => {
  if (!STEPS[event.key] || event.altKey || targetOf(event, "#slider, select, dialog")) return;
  event.preventDefault();
  goTo(STEPS[event.key]());
});
// Not on every step: browsers limit how often the address may change.
document.addEventListener("keyup", (event) => STEPS[event.key] && writeAddress());
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
openHands.addEventListener("change", () => goTo(slider.valueAsNumber));
seatChoice.addEventListener("change", () => loadSeat(slider.valueAsNumber));
document.addEventListener("change", writeAddress);

document.addEventListener("click", async (event) => {
  const { turn, seat, advice, betterPile, betterCard } =
    targetOf(event, "[data-turn]")?.dataset ?? {};
  if (!(turn && seat)) return;
  seatChoice.value = seat;
  foldDrawer();
  await loadSeat(Number(turn));
  writeAddress();
  // On a phone the panel has just folded away, so the table itself shows the better move.
  if (advice) notify(advice, ADVICE_SHOWN_MS);
  if (betterPile) byId(betterPile).classList.add("hinted");
  board.hand.select(board.hand.keyOf(betterCard ?? null));
});

const review = document.getElementById("review");
if (review) {
  if (asked.has("review")) {
    setPanelOpen(true);
    // A review that an earlier version made is kept until its player asks for a new one.
    const start = () =>
      review.querySelector("[data-is-old]") ?? review.querySelector("form")?.requestSubmit();
    // Not after `load`, which shows nothing when a newer load of the part has begun meanwhile.
    review.addEventListener("swapped", start, { once: true });
  }
  await load(review);
}
if (/^\d$/.test(asked.get("seat") ?? "") && Number(asked.get("seat")) < seatChoice.length) {
  seatChoice.value = asked.get("seat") ?? "";
}
openHands.checked = asked.has("open");
await loadSeat(Number.parseInt(asked.get("turn") ?? "", 10) || 1);
