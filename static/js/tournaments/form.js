/** A tournament's form. Its start is typed, and shown, in the organiser's own time zone. */

import { all, byId } from "../dom.js";

// Only a stored start has a moment: one that was sent back with an error is as it was typed.
for (const field of all(document, "[data-moment]")) {
  const moment = new Date(field.dataset.moment ?? "");
  const local = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
  field.setAttribute("value", local.toISOString().slice(0, "yyyy-mm-ddThh:mm".length));
}
document.addEventListener("submit", () => {
  const [field] = /** @type {HTMLInputElement[]} */ (all(document, "[name=starts_at]"));
  const start = new Date(field?.value || Date.now());
  // For a zone whose name the server does not know.
  byId("id_utc_offset").setAttribute("value", String(-start.getTimezoneOffset()));
});
byId("id_time_zone").setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone ?? "");

// With real cards the organiser prints each stage first, and may have to mend a typed result.
for (const choice of all(document, "[name=cards]:not([value=site])")) {
  choice.addEventListener("change", () => {
    /** @type {HTMLInputElement} */ (byId("id_breaks")).checked = true;
  });
}
