/** A tournament's board is the same for all viewers. This marks the viewer in it, and prints it. */

import { all, byId } from "../dom.js";

const board = byId("board");

function markOwn() {
  for (const own of all(board, `[data-entry="${board.dataset.own}"]`)) own.classList.add("own");
}

board.addEventListener("swapped", markOwn);
addEventListener("beforeprint", () => {
  for (const fold of all(board, "details")) fold.setAttribute("open", "");
});
document.getElementById("print")?.addEventListener("click", () => print());
markOwn();
