/** A form in which nothing but the rules depends on other choices. */

import { adjustRules, followChoices, showRules } from "./rules_form.js";

followChoices(adjustRules, showRules);
