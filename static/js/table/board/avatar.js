/** A player's avatar: a round cutting from a card. */

import { makeSvg } from "../../dom.js";
import { page } from "../page.js";

/** @import { Seat } from "../protocol.js" */

/** @param {Seat} seat */
export function avatarOf({ avatar }) {
  const [symbol, viewBox] = page.avatars[avatar];
  const svg = makeSvg("svg", { class: "avatar", viewBox, "aria-hidden": "true" });
  const href = `${document.body.dataset.deck}#${symbol}`;
  svg.append(makeSvg("use", { href, width: "200", height: "310" }));
  return svg;
}
