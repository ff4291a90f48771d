/** Which part of the table the canvas shows: from above, or from behind a kart. In CSS pixels. */

import { CALM } from "kart/dom.js";
import { onwards } from "kart/marks.js";

/** @import { Bounds, Point, Pose } from "kart/types.js" */
/** @typedef {{x: number, y: number, turn: number, scale: number}} Shot Its middle is at x, y. */

/** Seconds in which the camera covers two thirds of its way. */
const EASE_TIME = 0.16;
/** By this much the table must gain in size, to be worth turning on its end. */
const WORTH_TURNING = 1.15;
/** Pixels a millimetre. */
const AIMING = 0.75;
/** Millimetres that show ahead of a kart: at least, and on a large screen. */
const AHEAD = [320, 800];
/** Pixels behind a kart, for the finger. */
const ROOM_TO_PULL = 175;
/** Pixels from the controls to the middle of a kart. */
const CLEARANCE = 30;

export class Camera {
  /**
   * The size of the part of the canvas that nothing covers.
   * @type {Point}
   */
  room = [1, 1];
  /** @type {Point} */
  middle = [0, 0];
  /** Pixels at the foot of the page that the controls cover. */
  covered = 0;
  /**
   * Millimetres by which the player has dragged the view aside.
   * @type {Point}
   */
  aside = [0, 0];
  /** @type {Shot | undefined} */
  #now;

  /** @param {Bounds} extent The table's. */
  constructor(extent) {
    this.extent = extent;
  }

  get shot() {
    return this.#now ?? this.whole();
  }

  /** From the table to the canvas. */
  get matrix() {
    const { x, y, turn, scale } = this.shot;
    const middle = new DOMMatrix().translate(...this.middle);
    return middle.rotate(turn).scale(scale).translate(-x, -y);
  }

  /** Pixels from a kart that is being aimed to the foot of the page. */
  get pullRoom() {
    const leastRoom = innerHeight - this.middle[1] - this.room[1] * 0.3;
    return Math.max(ROOM_TO_PULL, leastRoom, this.covered + CLEARANCE);
  }

  /** @param {DOMRect} free The part of the page that nothing covers. */
  useRoom({ left, top, width, height }) {
    this.room = [Math.max(1, width), Math.max(1, height)];
    this.middle = [left + width / 2, top + height / 2];
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  toTable([x, y]) {
    const at = this.matrix.inverse().transformPoint({ x, y });
    return [at.x, at.y];
  }

  /** @returns {Shot} */
  whole() {
    return this.#holding(this.extent, this.#turned);
  }

  /**
   * It never looks beyond the table.
   * @param {{x: number, y: number}} at
   * @param {number} closer A scale. That of the whole table is used, if it is larger.
   * @returns {Shot}
   */
  watching(at, closer) {
    const whole = this.whole();
    const scale = Math.max(whole.scale, closer);
    const seen = (this.#turned ? [this.room[1], this.room[0]] : this.room).map((s) => s / scale);
    const [x, y] = [at.x, at.y].map((wanted, axis) => {
      const [least, most] = [this.extent[axis], this.extent[axis + 2]];
      const half = Math.min(seen[axis], most - least) / 2;
      return Math.max(least + half, Math.min(most - half, wanted));
    });
    return { x, y, turn: whole.turn, scale };
  }

  /**
   * It points up the screen.
   * @param {Pose} kart
   * @returns {Shot}
   */
  behind(kart) {
    const belowTheMiddle = Math.max(0, innerHeight - this.pullRoom - this.middle[1]);
    const ahead = this.room[1] / 2 + belowTheMiddle;
    const scale = Math.max(ahead / AHEAD[1], Math.min(AIMING, ahead / AHEAD[0]));
    const [x, y] = onwards(kart, belowTheMiddle / scale);
    return { x, y, turn: -90 - kart.heading, scale };
  }

  /**
   * @param {Bounds} bounds
   * @param {number} margin Millimetres.
   * @returns {Shot}
   */
  around([left, top, right, bottom], margin) {
    const turned = this.#turned;
    return this.#holding([left - margin, top - margin, right + margin, bottom + margin], turned);
  }

  /**
   * @param {Shot} goal
   * @param {number} seconds With Infinity, it is there at once.
   * @returns {boolean} Whether it has further to go.
   */
  approach(goal, seconds) {
    const [x, y] = [goal.x + this.aside[0], goal.y + this.aside[1]];
    const now = this.#now ?? { ...goal, x, y };
    const left = CALM.matches ? 0 : Math.exp(-seconds / EASE_TIME);
    const turn = shortWay(now.turn - goal.turn) * left;
    const [across, down] = [(now.x - x) * left, (now.y - y) * left];
    const zoom = (now.scale / goal.scale) ** left;
    const far = Math.hypot(across, down) + 5 * Math.abs(turn) + 500 * Math.abs(zoom - 1) > 1;
    this.#now = far
      ? { x: x + across, y: y + down, turn: goal.turn + turn, scale: goal.scale * zoom }
      : { ...goal, x, y };
    return far;
  }

  get #turned() {
    const [lying, onEnd] = [false, true].map((turned) => this.#holding(this.extent, turned).scale);
    return onEnd > lying * WORTH_TURNING;
  }

  /**
   * @param {Bounds} bounds
   * @param {boolean} turned
   * @returns {Shot}
   */
  #holding([left, top, right, bottom], turned) {
    const [across, down] = turned ? [bottom - top, right - left] : [right - left, bottom - top];
    const scale = Math.min(this.room[0] / across, this.room[1] / down);
    return { x: (left + right) / 2, y: (top + bottom) / 2, turn: turned ? 90 : 0, scale };
  }
}

/**
 * The same turn, from -180 to 180.
 * @param {number} degrees
 */
export function shortWay(degrees) {
  return degrees - 360 * Math.round(degrees / 360);
}
