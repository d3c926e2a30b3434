/** The socket of a page that has no other: it shows the player as online, and brings nudges. */

import { followPlayer } from "./follow_player.js";
import { LiveSocket } from "./socket.js";

new LiveSocket("/ws/inbox/", followPlayer());
