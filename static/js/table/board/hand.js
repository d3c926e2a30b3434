/** Draws the player's hand as a fan. A `card` here is a key, as `twins.js` gives them. */

import { byId, fill, make, makeSvg, setAttribute } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { memorize, memory } from "../page.js";
import { prefers } from "../preferences.js";
import { BACK, cardFace, cardName } from "./cards.js";
import { Fan } from "./fan.js";
import { EASING, FLIGHT_MS, skipsAnimation, spotOf, transformTo } from "./flights.js";
import { marksFor, shownLayout } from "./marks.js";
import { inOrder, sorted, withCardAt } from "./order.js";
import { keysFor, nameOf, without } from "./twins.js";

/** @import { Spot } from "./flights.js" */
/** @import { Layout, View } from "../protocol.js" */

const LIFT_IN_WIDTHS = 0.2;

export class Hand {
  element = byId("hand");
  /** @type {string[]} */
  cards = [];
  /** @type {string | null} */
  selected = null;
  /** @type {string | null} the card last played, so that its twin is the one to stay */
  played = null;
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  /** @type {string[][]} */
  #melds = [];
  /** @type {Layout} */
  #layout = { melds: [], left: [] };
  /** @type {string | null} marked, since a hand that is kept arranged hides it among the others */
  #drawn = null;
  /** @type {{card: string, spot: Spot} | null} */
  #held = null;
  /** @type {number | null} where a card that is being drawn will go */
  #gap = null;
  /** @type {string[]} may still name a card that is on its way out, in case it comes back */
  #order = [];
  #round = 0;
  #fan = new Fan(1, 1);
  #centre = { x: 0, y: 0 };

  constructor() {
    const observer = new ResizeObserver(() => this.#measure());
    for (const element of [byId("felt"), this.element, byId("hand-centre")])
      observer.observe(element);
    this.element.addEventListener("keyup", () => this.#position());
    // The same seat may be open in another tab.
    addEventListener("storage", () => this.#held || this.#recallOrder());
    this.#measure();
  }

  /**
   * @param {View} view
   * @param {(index: number) => {from: Spot, delay: number} | null} entrance of a new card
   */
  show(view, entrance) {
    const { hand: names, melds, round } = view;
    const hand = this.#keysFor(names);
    const drawn = hand.find((card) => !this.#buttons.has(card));
    // A discard that was refused comes back, and is not the card that was drawn.
    const marked = drawn && drawn !== this.played ? drawn : this.#drawn;
    this.#drawn = round === this.#round && view.turn === view.you ? marked : null;
    if (round !== this.#round) this.#beginRound(round);
    else if (drawn && this.#buttons.has(BACK) && !hand.includes(BACK)) this.#reveal(drawn);
    else if (drawn) this.#order = withCardAt(this.cards, drawn, this.#placeFor(drawn));
    this.#gap = drawn ? null : this.#gap;
    this.#melds = melds;
    this.#layout = shownLayout(view);
    if (prefers("keepArranged") && !this.#held) this.#order = sorted(view, "melds");
    this.cards = inOrder(hand, this.#order);

    const leaving = without([...this.#buttons.keys()], hand);
    for (const card of leaving) this.#remove(card);
    const entering = this.cards.filter((card) => !this.#buttons.has(card));
    for (const card of entering) this.#add(card);
    this.#reorder();
    for (const card of skipsAnimation() ? [] : entering) {
      const start = entrance(this.cards.indexOf(card));
      if (start) this.#flyIn(card, start.from, start.delay);
    }
    if (drawn || leaving.length) this.#saveOrder();
  }

  /**
   * The cards that would go, if the hand became these.
   * @param {string[]} names
   */
  leaving(names) {
    return without(this.cards, this.#keysFor(names));
  }

  /** @param {string | null} name */
  keyOf(name) {
    return this.cards.find((card) => nameOf(card) === name) ?? null;
  }

  /** @param {string[]} order */
  arrange(order) {
    this.#order = order;
    this.cards = inOrder(this.cards, order);
    this.#reorder();
    this.#saveOrder();
  }

  /** @param {string | null} card */
  select(card) {
    this.selected = card;
    this.#position();
  }

  /**
   * Has a card follow the pointer. Over the hand, the others make room for it.
   * @param {string} card
   * @param {Spot} spot
   */
  hold(card, spot) {
    if (!this.#buttons.has(card)) return;
    const isNew = !this.#held;
    this.#held = { card, spot: this.#toLocal(spot) };
    const index = this.isNear(spot) ? this.#indexAt(spot, 0) : this.cards.indexOf(card);
    if (isNew || index !== this.cards.indexOf(card)) {
      this.cards = this.#order = withCardAt(this.cards, card, index);
      this.#position();
    }
    this.button(card).style.transform = transformTo(this.#held.spot, this.#fan.width);
  }

  letGo() {
    this.#held = null;
    this.#reorder();
    this.#saveOrder();
  }

  /** @param {Spot | null} spot of a card that is being dragged in from a pile */
  makeRoom(spot) {
    const gap = spot && this.isNear(spot) ? this.#indexAt(spot, 1) : null;
    if (gap === this.#gap) return;
    this.#gap = gap;
    this.#position();
  }

  /** @param {Spot} spot */
  isNear(spot) {
    return spot.y > this.#centre.y - 1.4 * this.#fan.width;
  }

  /**
   * @param {string} card
   * @returns {Spot}
   */
  spotOf(card) {
    const spot = this.#held?.card === card ? this.#held.spot : this.#restingSpot(card);
    return { ...spot, x: spot.x + this.#centre.x, y: spot.y + this.#centre.y };
  }

  /** @param {string} card */
  button(card) {
    return /** @type {HTMLElement} */ (this.#buttons.get(card));
  }

  /** @param {string[]} names */
  #keysFor(names) {
    const played = this.cards.filter((card) => card === this.played);
    return keysFor(names, [...without(this.cards, played), ...played]);
  }

  /** @param {string} card */
  #placeFor(card) {
    return (
      this.#gap ?? (this.#order.includes(card) ? this.#order.indexOf(card) : this.cards.length)
    );
  }

  /** @param {number} round */
  #beginRound(round) {
    for (const card of this.#buttons.keys()) this.#remove(card);
    this.#round = round;
    this.cards = this.#order = [];
    this.#recallOrder();
  }

  #recallOrder() {
    const { order } = memory();
    if (order?.round !== this.#round) return;
    this.#order = order.cards;
    this.cards = inOrder(this.cards, this.#order);
    this.#reorder();
  }

  #saveOrder() {
    memorize({ order: { round: this.#round, cards: this.cards } });
  }

  /** @param {string} card */
  #add(card, button = make("button", "card")) {
    fill(button, cardFace(nameOf(card)), make("span", "card__marks"));
    Object.assign(button.dataset, { card: nameOf(card), key: card });
    this.#buttons.set(card, button);
    if (!button.isConnected) this.element.append(button);
  }

  /** @param {string} card */
  #remove(card) {
    const button = this.button(card);
    const neighbour = button.nextElementSibling ?? button.previousElementSibling;
    if (button === document.activeElement && neighbour instanceof HTMLElement) neighbour.focus();
    button.remove();
    this.#buttons.delete(card);
    if (this.selected === card) this.selected = null;
    if (this.#held?.card === card) this.#held = null;
  }

  /**
   * The card drawn from the stock is now known. It keeps its button, even in mid-flight.
   * @param {string} card
   */
  #reveal(card) {
    this.#add(card, /** @type {HTMLButtonElement} */ (this.button(BACK)));
    this.#buttons.delete(BACK);
    this.#order = this.cards.map((each) => (each === BACK ? card : each));
  }

  /**
   * @param {string} card
   * @param {Spot} from
   * @param {number} delay
   */
  #flyIn(card, from, delay) {
    const transform = transformTo(this.#toLocal(from), this.#fan.width);
    const frames = [
      { transform, opacity: delay ? 0 : 1, offset: 0 },
      { opacity: 1, offset: 0.05 },
    ];
    this.button(card).animate(frames, {
      duration: FLIGHT_MS,
      delay,
      easing: EASING,
      fill: "backwards",
    });
  }

  /** Also puts the buttons in reading order, except during a drag, which that would end. */
  #reorder() {
    const buttons = this.cards.map((card) => this.button(card));
    const inPage = [...this.element.querySelectorAll("button")];
    if (!this.#held && buttons.some((button, index) => button !== inPage[index])) {
      const focused = buttons.find((button) => button === document.activeElement);
      this.element.append(...buttons);
      focused?.focus({ preventScroll: true });
      // Moved buttons must be laid out at their old places once, to glide from there.
      this.element.getBoundingClientRect();
    }
    this.#position();
  }

  #position() {
    const names = this.cards.map(nameOf);
    const { lines, apart, costing } = marksFor(this.cards, this.#melds, this.#layout);
    const stretches = [...lines, ...apart.map((first) => ({ first, size: 1 }))];
    const tabStop =
      this.cards.find((card) => this.button(card) === document.activeElement) ?? this.cards[0];
    this.cards.forEach((card, index) => {
      const button = this.button(card);
      const isHeld = this.#held?.card === card;
      const isMelded = stretches.some(({ first, size }) => first <= index && index < first + size);
      const name = card === BACK ? gettext("the card being drawn") : cardName(names[index]);
      setAttribute(
        button,
        "aria-label",
        isMelded ? gettext("%(card)s, in a meld", { card: name }) : name,
      );
      setAttribute(button, "aria-pressed", String(card === this.selected));
      // The hand is one stop for Tab; the arrows move within it.
      setAttribute(button, "tabindex", card === tabStop ? "0" : "-1");
      button.classList.toggle("card--held", isHeld);
      button.classList.toggle("card--costs", costing.includes(index));
      button.classList.toggle("card--drawn", card === this.#drawn);
      button.style.zIndex = String(isHeld ? this.cards.length + 1 : index + 1);
      if (!isHeld) button.style.transform = transformTo(this.#restingSpot(card), this.#fan.width);
    });
    this.#drawLines(this.#gap === null ? stretches : [], names);
  }

  /**
   * The paths are used again: new ones would have every `:has()` rule looked at in mid-drag.
   * @param {{first: number, size: number}[]} stretches
   * @param {string[]} names
   */
  #drawLines(stretches, names) {
    const lines = byId("meld-lines");
    while (lines.children.length < names.length) lines.append(makeSvg("path", {}));
    [...lines.children].forEach((path, index) => {
      for (const name of path.getAttributeNames()) path.removeAttribute(name);
      if (index >= stretches.length) return;
      const { first, size } = stretches[index];
      const cards = names.slice(first, first + size).join(" ");
      path.setAttribute("d", this.#fan.lineOver(first, first + size - 1, names.length));
      path.setAttribute(size > 1 ? "data-cards" : "data-apart", cards);
    });
  }

  /** @param {string} card */
  #restingSpot(card) {
    const index = this.cards.indexOf(card);
    const lift = card === this.selected ? LIFT_IN_WIDTHS * this.#fan.width : 0;
    if (this.#gap === null) return this.#fan.spot(index, this.cards.length, lift);
    return this.#fan.spot(index + Number(index >= this.#gap), this.cards.length + 1, lift);
  }

  /**
   * @param {Spot} spot
   * @param {number} extra cards that are not in the hand yet
   */
  #indexAt(spot, extra) {
    return this.#fan.indexAt(spot.x - this.#centre.x, this.cards.length + extra);
  }

  /** @param {Spot} spot */
  #toLocal(spot) {
    return { ...spot, x: spot.x - this.#centre.x, y: spot.y - this.#centre.y };
  }

  #measure() {
    const centre = spotOf(byId("hand-centre"));
    if (!centre.width) return;
    this.#centre = centre;
    this.#fan = new Fan(this.element.offsetWidth, centre.width, prefers("largeCards"));
    this.#position();
  }
}
