/** A tournament's board is the same for all viewers. This marks the viewer in it, and prints it. */

import { all, byId } from "../dom.js";

const board = byId("board");
/** @type {Set<string>} */
const unfolded = new Set();

function adapt() {
  for (const own of all(board, `[data-entry="${board.dataset.own}"]`)) own.classList.add("own");
  for (const fold of all(board, "details")) fold.toggleAttribute("open", unfolded.has(fold.id));
}

board.addEventListener("swapped", adapt);
board.addEventListener(
  "toggle",
  ({ target }) => {
    const fold = /** @type {HTMLDetailsElement} */ (target);
    if (fold.open) unfolded.add(fold.id);
    else unfolded.delete(fold.id);
  },
  { capture: true },
);
addEventListener("beforeprint", () => {
  for (const fold of all(board, "details")) fold.setAttribute("open", "");
});
document.getElementById("print")?.addEventListener("click", () => print());
adapt();
