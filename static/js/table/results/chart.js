/** The totals, round by round. */

import { make, makeSvg } from "../../dom.js";
import { signed } from "../../i18n.js";

/** @import { View } from "../protocol.js" */

/**
 * The parts of a `.chart`. Each seat's line has the class `series-<seat>`.
 * @param {View} view of a game that is over
 */
export function totalsChart({ story, seats, table }) {
  const course = [seats.map(() => 0), ...(story?.course ?? [])];
  const totals = course.flat().filter((total) => total !== null);
  const [low, high] = [Math.min(...totals), Math.max(10, table.limit, ...totals)];
  /** @param {number} total */
  const down = (total) => (100 * (high - total)) / (high - low);
  const lines = seats.map((_, seat) => {
    const points = course.flatMap(({ [seat]: total }, round) =>
      total === null ? [] : [`${(100 * round) / (course.length - 1 || 1)},${down(total)}`],
    );
    return makeSvg("polyline", { points: points.join(" "), class: `series-${seat}` });
  });
  const svg = makeSvg("svg", {
    viewBox: "0 0 100 100",
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  });
  if (table.limit > 1) {
    const height = String(down(table.limit));
    svg.append(makeSvg("rect", { class: "chart__out", width: "100", height }));
  }
  svg.append(...lines);
  const ends = [high, low].map((total) => make("span", "", signed(total)));
  return [make("div", "chart__scale", ...ends), svg];
}
