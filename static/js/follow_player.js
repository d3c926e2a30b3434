/** What a page other than the table does about its player: the call to the table, and a ban. */

import { all } from "./dom.js";

/** @returns {(frame: any) => void} for the frames of the page's socket */
export function followPlayer() {
  let prefix = "";
  const showCall = () => {
    const [call] = all(document, "[data-calls]");
    const title = document.title.replace(prefix, "");
    // A title's white space is folded, so this is too, to be found there again.
    prefix = call ? `❗ ${call.textContent} · `.replace(/[ \n]+/g, " ") : "";
    document.title = prefix + title;
  };
  document.addEventListener("swapped", showCall);
  showCall();
  // Every page then says why, and until when.
  return (frame) => frame.cause === "ban" && location.reload();
}
