/** A table's result in a few taps: the names in the order in which they finished. */

import { all, byId, targetOf } from "../dom.js";

const lines = all(byId("result"), ".result-line");
/** @type {HTMLElement[]} */
let tapped = [];

/**
 * @param {Element} line
 * @param {string} name
 */
const fieldOf = (line, name) => /** @type {HTMLInputElement} */ (all(line, `[name=${name}]`)[0]);

/** @param {HTMLElement} line tapped again, it is taken out of the order */
function tap(line) {
  tapped = tapped.includes(line) ? tapped.filter((each) => each !== line) : [...tapped, line];
  const rest = lines.filter((each) => !tapped.includes(each));
  const order = rest.length === 1 ? [...tapped, ...rest] : tapped;
  for (const each of lines) {
    fieldOf(each, "place").value = order.includes(each) ? String(order.indexOf(each) + 1) : "";
    all(each, ".result-line__name")[0].ariaPressed = String(tapped.includes(each));
  }
}

/** @param {HTMLInputElement} total a phone's keypad for numbers may have no minus */
function flipSign(total) {
  total.value = /^[-−]/.test(total.value) ? total.value.slice(1) : `-${total.value}`;
  total.focus();
}

byId("result").addEventListener("click", (event) => {
  const line = targetOf(event, ".result-line");
  if (line && targetOf(event, ".result-line__name")) tap(line);
  if (line && targetOf(event, "[data-flips-sign]")) flipSign(fieldOf(line, "total"));
});
