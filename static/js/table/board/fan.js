/** The geometry of a fanned hand, measured from the middle card's centre. */

const HEIGHT_PER_WIDTH = 1.55;
const RADIUS_IN_STEPS = 22;
const MOST_CARDS = 8;
// With a wider step the cards no longer look like a hand.
const WIDEST_STEP = 0.62;
const LINE_GAP_PX = 7;

export class Fan {
  /**
   * @param {number} room the width that the fan may take
   * @param {number} width a card's
   * @param {boolean} isTight to show more of each card, it goes nearer the edges
   */
  constructor(room, width, isTight = false) {
    this.width = width;
    // The outer cards lean out by about a quarter of their width on each side.
    const lastCard = (isTight ? 1.28 : 1.5) * width;
    this.step = Math.min(WIDEST_STEP * width, (room - lastCard) / (MOST_CARDS - 1));
    this.radius = this.step * RADIUS_IN_STEPS;
  }

  /**
   * @param {number} index
   * @param {number} count
   * @param {number} lift how far the card is pulled out
   */
  spot(index, count, lift = 0) {
    const turn = (index - (count - 1) / 2) / RADIUS_IN_STEPS;
    const reach = this.radius + lift;
    const [x, y] = [reach * Math.sin(turn), this.radius - reach * Math.cos(turn)];
    return { x, y, width: this.width, angle: (turn * 180) / Math.PI };
  }

  /**
   * @param {number} x
   * @param {number} count
   */
  indexAt(x, count) {
    return Math.max(0, Math.min(count - 1, Math.round(x / this.step + (count - 1) / 2)));
  }

  /**
   * An SVG path along the top of what shows of the cards from `first` to `last`.
   * @param {number} first
   * @param {number} last
   * @param {number} count
   */
  lineOver(first, last, count) {
    const lift = (this.width * HEIGHT_PER_WIDTH) / 2 + LINE_GAP_PX + 2;
    const halfCard = (this.width / 2 / (this.radius + lift)) * RADIUS_IN_STEPS;
    const gap = Math.max(LINE_GAP_PX / this.step, 0.14);
    const from = this.spot(first - halfCard + gap, count, lift);
    const to = this.spot(
      (last === count - 1 ? last + halfCard : last + 1 - halfCard) - gap,
      count,
      lift,
    );
    const radius = this.radius + lift;
    return `M${from.x} ${from.y}A${radius} ${radius} 0 0 1 ${to.x} ${to.y}`;
  }
}
