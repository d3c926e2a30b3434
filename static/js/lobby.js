/** Keeps the lobby's list of tables up to date. */

import { byId } from "./dom.js";
import { swap } from "./fragments.js";
import { LiveSocket } from "./socket.js";

new LiveSocket(
  "/ws/lobby/",
  (frame) => frame.type === "listing" && swap(byId("listing"), frame.html),
  (status) => {
    byId("listing").dataset.connection = status;
    byId("listing-lost").hidden = status === "open";
  },
);
