/** The "New game" form: moves the choices that depend on each other, and says what follows. */

import { all, byId, make, pageData, setText } from "./dom.js";
import { gettext } from "./i18n.js";
import {
  adjustRules,
  field,
  followChoices,
  form,
  isAPreset,
  OPTIONS,
  rulesAre,
  showRules,
} from "./rules_form.js";

/**
 * @type {{
 *   myRules?: Record<string, string>, mostSeatsForOneDeck: number,
 *   minutes: Record<string, Record<string, number>>
 * }}
 */
const data = pageData("form-data");
const NO_CLOCK = "0";
const USUAL_CLOCK = "60";

/** @param {string} name */
const numberIn = (name) => Number(field(name).value);

const ratedNote = byId("id_rated_helptext");
const whatIsRated = ratedNote.textContent ?? "";
ratedNote.role = "status";
let wantsRated = field("rated").checked;
let wantsAnyone = field("access").value === "anyone";

/**
 * Makes the other choices go with the one just made.
 * @param {string} name
 * @returns {string} what a player might otherwise overlook
 */
function adjustTo(name) {
  if (name === "rated") wantsRated = field("rated").checked;
  if (name === "access") wantsAnyone = field("access").value === "anyone";
  if (name === "seconds" && wantsAnyone) field("access").value = "anyone";
  if (numberIn("bots") >= numberIn("seats")) {
    if (name === "seats") field("bots").value = String(numberIn("seats") - 1);
    else field("seats").value = String(numberIn("bots") + 1);
    return gettext("Players: %(seats)s. Computers among them: %(computers)s.", {
      seats: numberIn("seats"),
      computers: numberIn("bots"),
    });
  }
  if (field("seconds").value === NO_CLOCK && field("access").value === "anyone") {
    if (name === "access") field("seconds").value = USUAL_CLOCK;
    else field("access").value = "invited";
    return name === "access"
      ? gettext("A table that is open to anyone has a clock, so it is back on.")
      : gettext("Without a clock the table is for invited players or friends, and unrated.");
  }
  return adjustRules(name);
}

function hideIdleOptions() {
  for (const name of OPTIONS) {
    /** @type {[string, string[]][]} */
    const when = Object.entries(JSON.parse(field(name).dataset.notWith ?? "{}"));
    const isIdle =
      when.some(([other, idle]) => idle.includes(field(other).value)) ||
      (name === "decks" && numberIn("seats") > data.mostSeatsForOneDeck);
    field(name).disabled = isIdle;
    field(name).closest(".field")?.toggleAttribute("hidden", isIdle);
  }
}

function showMinutes() {
  const table = ["preset", "seats", "bots"].map((name) => field(name).value).join(" ");
  for (const input of all(form, "[name=limit]")) {
    const label = /** @type {HTMLElement} */ (input.nextElementSibling);
    const note = all(label, "small")[0] ?? label.appendChild(make("small", ""));
    const minutes = data.minutes[table]?.[input.getAttribute("value") ?? ""];
    setText(note, minutes ? gettext("≈ %(minutes)s min", { minutes }) : "");
  }
}

function whyUnrated() {
  if (numberIn("seats") > data.mostSeatsForOneDeck)
    return gettext("Unrated: so many players need two decks.");
  if (numberIn("bots") || field("takeover").checked)
    return gettext("Unrated: a computer may play in it.");
  if (field("bots_welcome").checked) return gettext("Unrated: a member's bot may play in it.");
  if (field("seconds").value === NO_CLOCK) return gettext("Unrated: it has no clock.");
  return isAPreset() ? "" : gettext("Unrated: you changed a house rule.");
}

function show() {
  hideIdleOptions();
  showRules();
  if (data.myRules) byId("only-here").hidden = rulesAre(data.myRules);
  showMinutes();
  const reason = whyUnrated();
  field("rated").disabled = Boolean(reason);
  field("rated").checked = wantsRated && !reason;
  setText(ratedNote, reason || whatIsRated);
  ratedNote.classList.toggle("field__help--notable", Boolean(reason));
}

// Before the form is shown again, since going back to the page restores its choices.
addEventListener("pageshow", () => {
  if (!field("rated").disabled) wantsRated = field("rated").checked;
  wantsAnyone = field("access").value === "anyone";
});
followChoices(adjustTo, show);
