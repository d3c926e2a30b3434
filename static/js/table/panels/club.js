/** The table's club or tournament, or after a game the offer to keep its players as one. */
import { byId } from "../../dom.js";
import { load } from "../../fragments.js";

/** @import { View } from "../protocol.js" */

/** @param {View} view */
export function showClub({ phase, table, you }) {
  const mayHaveOne =
    table.assigned || (you !== null && table.access !== "anyone" && !table.practice);
  for (const [id, when] of Object.entries({ "waiting-club": "waiting", "ending-club": "over" })) {
    const { dataset } = byId(id);
    if (!mayHaveOne || phase !== when) delete dataset.source;
    else if (!dataset.source) {
      dataset.source = dataset.clubSource;
      load(byId(id));
    }
  }
}
