/** The "New game" form: moves the choices that depend on each other, and says what follows. */

import { all, byId, make, pageData, setText } from "./dom.js";
import { gettext } from "./i18n.js";

/**
 * @type {{
 *   presets: Record<string, Record<string, string>>, mostSeatsForOneDeck: number,
 *   minutes: Record<string, Record<string, number>>
 * }}
 */
const data = pageData("form-data");
const form = /** @type {HTMLFormElement} */ (byId("new-table"));
const OPTIONS = Object.keys(data.presets.standard);
const NO_CLOCK = "0";
const USUAL_CLOCK = "60";

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
/** @param {string} name */
const numberIn = (name) => Number(field(name).value);
/** @param {string} option */
const usual = (option) => data.presets[field("preset").value || "standard"][option];
/** @param {string} option */
const setting = (option) => (!field(option).disabled && field(option).value) || usual(option);

const ratedNote = byId("id_rated_helptext");
const whatIsRated = ratedNote.textContent ?? "";
const adjusted = make("p", "field__help field__help--notable");
ratedNote.role = adjusted.role = "status";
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
  if (name === "preset") for (const option of OPTIONS) field(option).value = "";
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
  if (setting("deck") === "48" && setting("figures") === "8-9-10") {
    if (name === "figures") field("deck").value = "40";
    else field("figures").value = "";
    return gettext(
      "Figures can cost 8, 9 and 10 only with 40 cards, so the other choice has changed too.",
    );
  }
  return "";
}

function showOptions() {
  for (const name of OPTIONS) {
    const [untouched, ...values] = all(field(name), "option");
    const value = values.find((each) => each.getAttribute("value") === usual(name))?.textContent;
    setText(untouched, gettext("As usual (%(value)s)", { value: value ?? "" }));
    /** @type {[string, string[]][]} */
    const when = Object.entries(JSON.parse(field(name).dataset.notWith ?? "{}"));
    const isIdle =
      when.some(([other, idle]) => idle.includes(field(other).value)) ||
      (name === "decks" && numberIn("seats") > data.mostSeatsForOneDeck);
    field(name).disabled = isIdle;
    field(name).closest(".field")?.toggleAttribute("hidden", isIdle);
  }
  const changes = changedOptions().map((name) => [name, setting(name)]);
  const query = new URLSearchParams([["preset", field("preset").value], ...changes]);
  /** @type {HTMLAnchorElement} */ (byId("learn-rules")).search = String(query);
}

function changedOptions() {
  return OPTIONS.filter((name) => setting(name) !== usual(name));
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
  if (field("seconds").value === NO_CLOCK) return gettext("Unrated: it has no clock.");
  const chosen = (/** @type {Record<string, string>} */ preset) =>
    OPTIONS.every((name) => setting(name) === preset[name]);
  return Object.values(data.presets).some(chosen)
    ? ""
    : gettext("Unrated: you changed a house rule.");
}

function show() {
  showOptions();
  showMinutes();
  const reason = whyUnrated();
  field("rated").disabled = Boolean(reason);
  field("rated").checked = wantsRated && !reason;
  setText(ratedNote, reason || whatIsRated);
  ratedNote.classList.toggle("field__help--notable", Boolean(reason));
}

form.addEventListener("change", ({ target }) => {
  const input = /** @type {HTMLInputElement} */ (target);
  if (["preset", ...OPTIONS].includes(input.name))
    document.getElementById("as-last-time")?.remove();
  const said = adjustTo(input.name);
  if (said) input.closest(".field")?.append(adjusted);
  else adjusted.remove();
  setText(adjusted, said);
  show();
});
// Going back to the page restores its choices without a `change`.
addEventListener("pageshow", () => {
  if (!field("rated").disabled) wantsRated = field("rated").checked;
  wantsAnyone = field("access").value === "anyone";
  show();
});
show();
