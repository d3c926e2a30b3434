/** The socket of a page that has no other: it brings nudges, and shows a player as online. */

import { followPlayer } from "./follow_player.js";
import { sharedTopics } from "./live_parts.js";
import { LiveSocket } from "./socket.js";

if (document.body.dataset.login) new LiveSocket("/ws/inbox/", followPlayer());
else if (sharedTopics().length) new LiveSocket("/ws/topics/", () => {});
