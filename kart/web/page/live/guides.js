/** Marks that help a guest to aim. Sizes are millimetres. */

import { ARROW, from, Marks, RING } from "kart/marks.js";

/** @import { Point, Pose } from "kart/types.js" */
/** @import { Mark } from "kart/live/types.js" */

const CONE_REACH = 230;
const SPOT = 17;
const TENTHS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

export class Guides extends Marks {
  /**
   * @param {string} colour
   * @param {Point[][]} edges
   */
  stretch(colour, edges) {
    this.#outline(edges);
    this.stroke(this.inks.paper, 6.4, []);
    this.stroke(this.inks[`kart-${colour}`], 4, []);
  }

  /**
   * @param {string} colour
   * @param {Pose} line
   * @param {number} degrees To either side.
   */
  cone(colour, { x, y, heading }, degrees) {
    const [left, right] = [heading - degrees, heading + degrees].map((d) => (d * Math.PI) / 180);
    this.pen.beginPath();
    this.pen.arc(x, y, CONE_REACH, left, right);
    this.pen.arc(x, y, RING, right, left, true);
    this.pen.closePath();
    this.pen.fillStyle = `${this.inks[`kart-${colour}`]}38`;
    this.pen.fill();
    this.stroke(this.inks.paper, 1.5, []);
  }

  /**
   * A mark for each tenth of full power, and one for the last flick.
   * @param {Pose} line
   * @param {number | null} lastPower
   */
  scale(line, lastPower) {
    /** @type {(power: number, half: number) => Point[]} */
    const across = (power, half) => {
      const reach = ARROW[0] + power * ARROW[1];
      return from(line, [
        [reach, -half],
        [reach, half],
      ]);
    };
    this.#outline(TENTHS.map((tenth) => across(tenth / 10, tenth % 5 ? 7 : 14)));
    this.stroke(`${this.inks.ink}70`, 5, []);
    this.stroke(this.inks.white, 2.5, []);
    if (lastPower) this.rimmed(across(lastPower, 20), this.inks.selected);
  }

  /**
   * The elastic from the kart to the finger.
   * @param {string} colour
   * @param {Pose} kart
   * @param {Point} hand
   */
  band(colour, { x, y }, hand) {
    this.rimmed([[x, y], hand], this.inks.gold);
    this.#circle(hand, 12);
    this.pen.fillStyle = this.inks.white;
    this.pen.fill();
    this.stroke(this.inks[`kart-${colour}`], 4, []);
  }

  /** @param {Point[][]} rings */
  area(rings) {
    this.#outline(rings);
    this.pen.fillStyle = `${this.inks["gate-yellow"]}99`;
    this.pen.fill("evenodd");
    this.stroke(this.inks.white, 2, []);
  }

  /**
   * @param {Point} at
   * @param {number} radius
   * @param {string} ink
   */
  sights([x, y], radius, ink) {
    this.#circle([x, y], radius);
    this.stroke(this.inks.ink, 9, []);
    this.stroke(ink, 5, []);
    for (const heading of [0, 90, 180, 270]) {
      const ends = from({ x, y, heading }, [
        [radius - 8, 0],
        [radius + 11, 0],
      ]);
      this.line(ends, ink, 5);
    }
  }

  /** @param {Mark} mark A token is not a mark, but a drawing. */
  foreseen(mark) {
    if (mark.kind === "way") this.landing(mark, this.inks["gate-yellow"], [9, 9]);
    if (mark.kind === "fire") this.rimmed(mark.path, this.inks.danger, [12, 11]);
    if (mark.kind === "spot") this.sights(mark.at, SPOT, this.inks.gold);
    if (mark.kind === "sights") this.sights(mark.at, RING, this.inks.danger);
  }

  /** @param {Point[][]} lines */
  #outline(lines) {
    this.pen.beginPath();
    for (const [first, ...rest] of lines) {
      this.pen.moveTo(...first);
      for (const point of rest) this.pen.lineTo(...point);
    }
  }

  /**
   * @param {Point} at
   * @param {number} radius
   */
  #circle(at, radius) {
    this.pen.beginPath();
    this.pen.arc(...at, radius, 0, 2 * Math.PI);
  }
}
