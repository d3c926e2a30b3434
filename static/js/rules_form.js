/** The rules in a form: a preset, and the house rules that differ from it. */

import { all, byId, make, pageData, setText } from "./dom.js";
import { gettext } from "./i18n.js";

/** @type {{presets: Record<string, Record<string, string>>, phrases: Record<string, string>}} */
const { presets, phrases } = pageData("rules-data");
export const form = /** @type {HTMLFormElement} */ (byId("learn-rules").closest("form"));
export const OPTIONS = Object.keys(presets.standard);

/** @param {string} name */
export const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
/** @param {string} option */
const usual = (option) => presets[field("preset").value || "standard"][option];
/** @param {string} option */
const setting = (option) => (!field(option).disabled && field(option).value) || usual(option);

/** @param {Record<string, string>} values of every option */
export function rulesAre(values) {
  return OPTIONS.every((name) => field(name).disabled || setting(name) === values[name]);
}

export function isAPreset() {
  return Object.values(presets).some((each) => OPTIONS.every((it) => setting(it) === each[it]));
}

/**
 * Makes the other rules go with the choice just made.
 * @param {string} name
 * @returns {string} what a player might otherwise overlook
 */
export function adjustRules(name) {
  if (name === "preset") for (const option of OPTIONS) field(option).value = "";
  if (setting("deck") !== "48" || setting("figures") !== "8-9-10") return "";
  if (name === "figures") field("deck").value = "40";
  else field("figures").value = "";
  return gettext(
    "Figures can cost 8, 9 and 10 only with 40 cards, so the other choice has changed too.",
  );
}

/**
 * @param {string} option
 * @param {string} value
 */
function inWords(option, value) {
  return all(field(option), `[value="${value}"]`)[0].textContent ?? "";
}

export function showRules() {
  for (const name of OPTIONS) {
    const [untouched] = all(field(name), "option");
    setText(untouched, gettext("As usual (%(value)s)", { value: inWords(name, usual(name)) }));
  }
  const changes = OPTIONS.filter((name) => setting(name) !== usual(name));
  byId("house-rules").hidden = !changes.length;
  setText(
    byId("house-rules-chosen"),
    changes.map((it) => phrases[`${it} ${setting(it)}`]).join(" · "),
  );
  const choices = [["preset", field("preset").value], ...changes.map((it) => [it, setting(it)])];
  byId("learn-rules").setAttribute("href", `/rules/?${new URLSearchParams(choices)}`);
}

/**
 * @param {(name: string) => string} adjustTo moves the other choices, and says what it did
 * @param {() => void} show
 */
export function followChoices(adjustTo, show) {
  const adjusted = make("p", "field__help field__help--notable");
  adjusted.role = "status";
  form.addEventListener("change", ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    const said = adjustTo(input.name);
    if (said) input.closest(".field")?.append(adjusted);
    else adjusted.remove();
    setText(adjusted, said);
    show();
  });
  // Going back to the page restores its choices without a `change`.
  addEventListener("pageshow", show);
  show();
}
