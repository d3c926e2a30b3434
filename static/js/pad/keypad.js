/** The large keypad, which types into one player's field at a time. */

import { targetOf } from "../dom.js";
import { fields, showError } from "./fields.js";

const MOST_DIGITS = 3;

let currentId = "";
// The first digit replaces what a field held when it was chosen.
let isFresh = true;

const current = () => fields().find((field) => field.id === currentId) ?? fields()[0];

/** @param {HTMLInputElement | undefined} field */
export function choose(field) {
  currentId = field?.id ?? "";
  isFresh = true;
  mark();
}

function mark() {
  for (const field of fields()) {
    // Set here, so that a phone without scripts still shows its own keyboard.
    field.inputMode = "none";
    const tile = field.closest(".tile");
    tile?.classList.toggle("tile--current", field === current());
    tile?.classList.toggle("tile--word", field.value.length > MOST_DIGITS + 1);
  }
}

/** To the next empty field, or to the next one if none is empty. */
function moveOn() {
  const place = fields().indexOf(current()) + 1;
  const others = [...fields().slice(place), ...fields().slice(0, place - 1)];
  const next = others.find((field) => !field.value) ?? others[0];
  if (document.activeElement === current()) next?.focus({ preventScroll: true });
  choose(next);
}

/**
 * @param {string} text
 * @param {string} key a digit, "minus" or "erase"
 */
function afterKey(text, key) {
  const [, sign = "", digits = ""] = text.match(/^([-−]?)(\d*)$/) ?? [];
  if (key === "erase") return (sign + digits).slice(0, -1);
  if (key === "minus") return (sign ? "" : "−") + digits;
  return isFresh ? key : sign + (digits.replace(/^0/, "") + key).slice(0, MOST_DIGITS);
}

/** @param {HTMLElement} button */
function press({ dataset: { key = "", whole } }) {
  if (key === "next") return moveOn();
  const field = current();
  field.value = whole ?? afterKey(field.value, key);
  isFresh = false;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  if (whole) moveOn();
}

/** @param {KeyboardEvent} event */
function enterMovesOn(event) {
  const hasEmpty = fields().some((field) => !field.value);
  if (event.key !== "Enter" || event.target !== current() || !current().value || !hasEmpty) return;
  event.preventDefault();
  moveOn();
}

export function bindKeypad() {
  document.documentElement.classList.add("has-keypad");
  document.addEventListener("click", (event) => {
    const key = targetOf(event, ".keypad__key");
    if (key) press(key);
    else targetOf(event, ".tile")?.querySelector("input")?.focus();
  });
  // The field keeps the focus, so that a real keyboard can be used in between.
  document.addEventListener("mousedown", (event) => {
    if (targetOf(event, ".keypad__key")) event.preventDefault();
  });
  document.addEventListener("focusin", ({ target }) => {
    const field = fields().find((each) => each === target);
    if (field) choose(field);
  });
  document.addEventListener("input", ({ target }) => {
    const field = fields().find((each) => each === target);
    if (field) showError(field);
    mark();
  });
  document.addEventListener("keydown", enterMovesOn);
  document.addEventListener("swapped", mark);
  choose(fields().find((field) => field.ariaInvalid || !field.value));
}
