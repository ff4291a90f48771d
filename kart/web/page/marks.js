/** Marks on the table: trails, gates, the aim and a finding's two ways. Sizes are millimetres. */

import { pathBetween, shown } from "kart/timeline.js";

/** @import { Figure, Finding, Landing, Point, Pose, Timeline } from "kart/types.js" */

export const RING = 38;
/** The arrow's length at no power, and what full power adds. It is not that of the slide. */
export const ARROW = [83, 330];
const POINTER = 128;
const BLOCK = 20;
/** CSS pixels, so that a way can be seen on a phone. */
const THINNEST = 3;
/** @type {Point[]} */
const KART_OUTLINE = [
  [-24, -15],
  [12, -15],
  [26, 0],
  [12, 15],
  [-24, 15],
  [-24, -15],
];
/** @type {Point[]} */
const ARROWHEAD = [
  [-8, -10],
  [8, 0],
  [-8, 10],
];

export class Marks {
  /**
   * @param {CanvasRenderingContext2D} pen It draws in millimetres.
   * @param {Record<string, string>} inks
   */
  constructor(pen, inks) {
    this.pen = pen;
    this.inks = inks;
  }

  /**
   * All those that a timeline has.
   * @param {Timeline} timeline
   * @param {number} time
   * @param {(name: string) => Figure} figure
   */
  ofTheRace(timeline, time, figure) {
    const [, mover] = shown(timeline, "mover", time);
    const [since, sliding] = shown(timeline, "sliding", time);
    const [, aim] = shown(timeline, "aim", time);
    if (mover) for (const path of shown(timeline, "paths", time)[1]) this.trail(mover, path);
    if (sliding && timeline.figures[sliding]) {
      this.trail(sliding, pathBetween(timeline, timeline.figures[sliding], since, time));
    }
    for (const at of shown(timeline, "exits", time)[1]) this.exit(at);
    for (const [colour, first, second] of shown(timeline, "gates", time)[1]) {
      this.gate(colour, figure(first), figure(second));
    }
    if (aim) this.aim(aim.colour, { ...figure(aim.colour), heading: aim.heading }, aim.power);
  }

  /**
   * @param {string} colour
   * @param {Point[]} path
   */
  trail(colour, path) {
    this.line(path, `${this.inks[`kart-${colour}`]}4d`, 14);
  }

  /**
   * @param {string} colour
   * @param {Pose} first
   * @param {Pose} second
   */
  gate(colour, first, second) {
    const [across, down] = [second.x - first.x, second.y - first.y];
    const along = { ...first, heading: (Math.atan2(down, across) * 180) / Math.PI };
    const ends = from(along, [
      [BLOCK, 0],
      [Math.hypot(across, down) - BLOCK, 0],
    ]);
    this.line(ends, this.inks.edge, 5.4, [0.1, 12]);
    this.line(ends, this.inks[`gate-${colour}`], 4.2, [0.1, 12]);
  }

  /** @param {Point} at Where a kart left the track. */
  exit([x, y]) {
    const strokes = [45, 135].map((heading) =>
      from({ x, y, heading }, [
        [-13, 0],
        [13, 0],
      ]),
    );
    for (const stroke of strokes) this.line(stroke, this.inks.white, 9);
    for (const stroke of strokes) this.line(stroke, this.inks["kart-red"], 5);
  }

  /**
   * @param {string} colour
   * @param {Pose} line From the kart, the way of the flick.
   * @param {number} power
   */
  aim(colour, line, power) {
    this.ring(colour, [line.x, line.y]);
    this.arrow(line, ARROW[0] + power * ARROW[1], this.inks.white, [0.1, 13]);
  }

  /** @param {Finding} finding */
  finding({ colour, start, played, better }) {
    this.ring(colour, start);
    if (played) this.landing(played, this.inks.white, []);
    if (better) this.landing(better, this.inks["gate-yellow"], [9, 9]);
  }

  /**
   * @param {Landing} landing
   * @param {string} ink
   * @param {number[]} dashes
   */
  landing({ path, end }, ink, dashes) {
    if (path.length) {
      this.rimmed(path, ink, dashes);
      this.rimmed(from(end, KART_OUTLINE), ink);
    } else {
      this.arrow(end, POINTER, ink, dashes);
    }
  }

  /**
   * @param {Pose} line
   * @param {number} reach
   * @param {string} ink
   * @param {number[]} dashes
   */
  arrow(line, reach, ink, dashes) {
    const [[x, y], tail] = from(line, [
      [reach, 0],
      [RING, 0],
    ]);
    this.rimmed([[x, y], tail], ink, dashes);
    this.rimmed(from({ x, y, heading: line.heading }, ARROWHEAD), ink);
  }

  /**
   * @param {string} colour
   * @param {Point} at
   */
  ring(colour, at) {
    this.pen.beginPath();
    this.pen.arc(...at, RING, 0, 2 * Math.PI);
    this.stroke(this.inks.paper, 5.5, []);
    this.stroke(this.inks[`kart-${colour}`], 3, []);
  }

  /**
   * @param {Point[]} points
   * @param {string} ink
   * @param {number[]} dashes
   */
  rimmed(points, ink, dashes = []) {
    const { a, b } = this.pen.getTransform();
    const pixel = this.pen.canvas.width / this.pen.canvas.clientWidth / Math.hypot(a, b);
    const bolder = Math.max(1, (THINNEST * pixel) / 5);
    const pattern = dashes.map((length) => length * bolder);
    this.line(points, `${this.inks.ink}b0`, 8 * bolder, pattern);
    this.stroke(ink, 5 * bolder, pattern);
  }

  /**
   * @param {Point[]} points
   * @param {string} ink
   * @param {number} width
   * @param {number[]} dashes
   */
  line(points, ink, width, dashes = []) {
    this.pen.beginPath();
    for (const point of points) this.pen.lineTo(...point);
    this.stroke(ink, width, dashes);
  }

  /**
   * @param {string} strokeStyle
   * @param {number} lineWidth
   * @param {number[]} dashes
   */
  stroke(strokeStyle, lineWidth, dashes) {
    Object.assign(this.pen, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" });
    this.pen.setLineDash(dashes);
    this.pen.stroke();
  }
}

/**
 * Points that are given as ahead of a pose and to its right, on the table.
 * @param {Pose} pose
 * @param {Point[]} points
 * @returns {Point[]}
 */
export function from({ x, y, heading }, points) {
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => ratio((heading * Math.PI) / 180));
  return points.map(([ahead, right]) => [
    x + ahead * cos - right * sin,
    y + ahead * sin + right * cos,
  ]);
}
