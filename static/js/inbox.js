/** The socket of a page that has no other: it shows the player as online, and brings nudges. */

import { LiveSocket } from "./socket.js";

new LiveSocket("/ws/inbox/", () => {});
