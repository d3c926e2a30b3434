/** What a page other than the table does about its player: the call to the table, and a ban. */

import { all } from "./dom.js";

/** @returns {(frame: any) => void} for the frames of the page's socket */
export function followPlayer() {
  const title = document.title;
  const showCall = () => {
    const [call] = all(document, "[data-calls]");
    document.title = call ? `❗ ${call.textContent} · ${title}` : title;
  };
  document.addEventListener("swapped", showCall);
  showCall();
  // Every page then says why, and until when.
  return (frame) => frame.cause === "ban" && location.reload();
}
