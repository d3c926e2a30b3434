/** The totals, round by round. */

import { byId, fill, make, makeSvg } from "../dom.js";
import { signed } from "../i18n.js";

/** @import { View } from "../table/protocol.js" */

/** @param {View[]} views */
export function drawTotals(views) {
  const last = views[views.length - 1];
  const afterRounds = [views[0], ...last.sheet.map((_, index) => firstAfter(views, index))];
  const totals = afterRounds.flatMap((view) => view.seats.map((seat) => seat.total));
  const [low, high] = [Math.min(...totals), Math.max(10, ...totals)];
  const lines = last.seats.map((_, number) => {
    const points = afterRounds
      .map((view, index) => [
        (100 * index) / (afterRounds.length - 1 || 1),
        (100 * (high - view.seats[number].total)) / (high - low),
      ])
      .filter((_, index) => index === 0 || last.sheet[index - 1][number] !== null);
    return makeSvg("polyline", { points: points.join(" "), class: `series-${number}` });
  });
  const svg = makeSvg("svg", {
    viewBox: "0 0 100 100",
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  });
  svg.append(...lines);
  const scale = make(
    "div",
    "chart__scale",
    make("span", "", signed(high)),
    make("span", "", signed(low)),
  );
  const legend = last.seats.map((seat, number) =>
    make("bdi", `chart__key series-${number}`, seat.name),
  );
  fill(byId("totals-chart"), scale, svg, make("div", "chart__dates", ...legend));
}

/**
 * @param {View[]} views
 * @param {number} index of a round
 */
function firstAfter(views, index) {
  return views.find((view) => view.sheet.length > index) ?? views[0];
}
