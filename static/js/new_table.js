/** The "New game" form: takes away an option that cannot apply with the other choices. */

import { all, byId } from "./dom.js";

const form = /** @type {HTMLFormElement} */ (byId("new-table"));

function hideIdleOptions() {
  const chosen = new FormData(form);
  for (const option of all(form, "[data-not-with]")) {
    const when = Object.entries(JSON.parse(option.dataset.notWith ?? "{}"));
    const isIdle = when.some(([name, value]) => chosen.get(name) === String(value));
    option.toggleAttribute("disabled", isIdle);
    option.closest(".field")?.toggleAttribute("hidden", isIdle);
  }
}

form.addEventListener("change", hideIdleOptions);
addEventListener("pageshow", hideIdleOptions);
hideIdleOptions();
