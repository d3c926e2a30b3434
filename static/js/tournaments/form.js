/** A tournament's start is typed, and shown, in the organiser's own time zone. */

import { all } from "../dom.js";

for (const field of all(document, "[name=time_zone]")) {
  field.setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone);
}
// Only a stored start has a moment: one that was sent back with an error is as it was typed.
for (const field of all(document, "[data-moment]")) {
  const moment = new Date(field.dataset.moment ?? "");
  const local = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
  field.setAttribute("value", local.toISOString().slice(0, "yyyy-mm-ddThh:mm".length));
}
