/** A form in which nothing but the rules depends on other choices. */

import { make, setText } from "./dom.js";
import { adjustRules, form, showRules } from "./rules_form.js";

const adjusted = make("p", "field__help field__help--notable");
adjusted.role = "status";

form.addEventListener("change", ({ target }) => {
  const input = /** @type {HTMLInputElement} */ (target);
  input.closest(".field")?.append(adjusted);
  setText(adjusted, adjustRules(input.name));
  showRules();
});
addEventListener("pageshow", showRules);
showRules();
