/** Paints the marks that Python has shaped. Lengths are millimetres. */

import { lastChange, pathBetween, shown } from "kart/timeline.js";

/** @import { Figure, Looks, Mark, Point, Pose, Timeline } from "kart/types.js" */

/** A line of 5 mm is at least 3 CSS pixels wide, so that it can be seen on a phone. */
const LEAST_SCALE = 3 / 5;
/** The places before this one are under the kart. */
const FIRST_DOT = 2;

export class Marks {
  /**
   * @param {CanvasRenderingContext2D} pen It draws in millimetres.
   * @param {Looks["stencils"]} stencils
   */
  constructor(pen, stencils) {
    this.pen = pen;
    this.stencils = stencils;
  }

  /**
   * All those that a timeline has.
   * @param {Timeline} timeline
   * @param {number} time
   * @param {Record<string, Figure>} figures
   */
  ofTheRace(timeline, time, figures) {
    const mover = shown(timeline, "mover", time);
    const [since, sliding] = lastChange(timeline, "sliding", time);
    const aim = shown(timeline, "aim", time);
    if (mover) for (const path of shown(timeline, "paths", time)) this.#trail(mover, path);
    if (sliding && timeline.figures[sliding]) {
      this.#trail(sliding, pathBetween(timeline, timeline.figures[sliding], since, time));
    }
    for (const [x, y] of shown(timeline, "exits", time)) {
      this.stamp("exit", { x, y, heading: 0 });
    }
    for (const [colour, ...blocks] of shown(timeline, "gates", time)) {
      const [start, end] = blocks.map((name) => figures[name]);
      const heading = bearing([start.x, start.y], [end.x, end.y]);
      const length = Math.hypot(end.x - start.x, end.y - start.y);
      this.stamp(`gate ${colour}`, { ...start, heading }, length);
    }
    if (aim) {
      const line = { ...figures[aim.colour], heading: aim.heading };
      this.stamp(`ring ${aim.colour}`, line);
      this.band(aim.colour, line, aim.hand, aim.power);
    }
  }

  /**
   * @param {string} name Of a stencil.
   * @param {Pose} pose
   * @param {number} amount For one that stretches.
   */
  stamp(name, pose, amount = 0) {
    this.#paintAt(pose, this.#stencil(name, amount));
  }

  /**
   * The elastic from a kart's tail to the hand, which is at the origin in its stencil.
   * @param {string} colour
   * @param {Pose} kart
   * @param {Point} hand
   * @param {number} power
   */
  band(colour, kart, hand, power) {
    const heading = bearing([kart.x, kart.y], hand) - kart.heading;
    const at = onwards({ x: 0, y: 0, heading }, Math.hypot(hand[0] - kart.x, hand[1] - kart.y));
    const pulled = this.#stencil(`band ${colour}`, power).map((mark) =>
      mark.paths
        ? { ...mark, paths: mark.paths.map(([left, , right]) => [left, at, right]) }
        : { ...mark, at },
    );
    this.#paintAt(kart, pulled);
  }

  /**
   * They fade out as the kart will slow, or end in a star where it will hit something.
   * @param {Pose} line
   * @param {number[]} powers For each dot's place in turn, the power that takes the kart there.
   * @param {boolean} bumps Whether something solid comes after the last.
   * @param {number} power
   */
  dots(line, powers, bumps, power) {
    const fades = this.#stencil("dots", 0);
    const spacing = fades[0].at?.[0] ?? 0;
    const reached = powers.filter((needed) => needed < power);
    /** @type {Mark[]} */
    const dots = reached.map((needed, number) => ({
      ...fades[Math.floor((fades.length * needed) / power)],
      at: [number * spacing, 0],
    }));
    this.#paintAt(line, dots.slice(FIRST_DOT));
    if (bumps && reached.length === powers.length) {
      const [x, y] = onwards(line, powers.length * spacing);
      this.stamp("bump", { ...line, x, y });
    }
  }

  /** @param {Mark[]} marks */
  paint(marks) {
    const { pen } = this;
    const { a, b } = pen.getTransform();
    const scale = (Math.hypot(a, b) * pen.canvas.clientWidth) / pen.canvas.width;
    for (const mark of marks) {
      const bolder = mark.rough ? 1 : Math.max(1, LEAST_SCALE / scale);
      pen.beginPath();
      if (mark.at) pen.arc(...mark.at, mark.radius ?? 0, 0, 2 * Math.PI);
      for (const path of mark.paths ?? []) {
        for (const [index, point] of path.entries()) pen[index ? "lineTo" : "moveTo"](...point);
        if (mark.closed) pen.closePath();
      }
      Object.assign(pen, { fillStyle: mark.fill, strokeStyle: mark.ink });
      Object.assign(pen, { lineWidth: mark.width * bolder, lineCap: "round", lineJoin: "round" });
      pen.setLineDash((mark.dashes ?? []).map((length) => length * bolder));
      if (mark.fill) pen.fill("evenodd");
      if (mark.ink) pen.stroke();
    }
  }

  /**
   * @param {string} name
   * @param {number} amount
   * @returns {Mark[]}
   */
  #stencil(name, amount) {
    const [[least, short], [most, long] = [least + 1, short]] = this.stencils[name];
    return between(short, long, (amount - least) / (most - least));
  }

  /**
   * @param {Pose} pose
   * @param {Mark[]} marks
   */
  #paintAt({ x, y, heading }, marks) {
    this.pen.save();
    this.pen.translate(x, y);
    this.pen.rotate((heading * Math.PI) / 180);
    this.paint(marks);
    this.pen.restore();
  }

  /**
   * @param {string} colour
   * @param {Point[]} path
   */
  #trail(colour, path) {
    const [[, marks]] = this.stencils[`trail ${colour}`];
    this.paint(marks.map((mark) => ({ ...mark, paths: [path] })));
  }
}

/**
 * Every number and colour in it goes that share of the way to the other's.
 * @param {any} one
 * @param {any} other
 * @param {number} share
 * @returns {any}
 */
function between(one, other, share) {
  if (typeof one === "number") return one + (other - one) * share;
  if (typeof one === "string" && one !== other) {
    const [from, to] = [one, other].map((ink) =>
      [1, 3, 5].map((at) => Number.parseInt(ink.slice(at, at + 2), 16)),
    );
    return `rgb(${between(from, to, share)})`;
  }
  if (typeof one !== "object" || !one) return one;
  const parts = Object.entries(one).map(([key, part]) => [key, between(part, other[key], share)]);
  return Object.assign(Array.isArray(one) ? [] : {}, Object.fromEntries(parts));
}

/**
 * @param {Point} start
 * @param {Point} end
 */
export function bearing(start, end) {
  return (Math.atan2(end[1] - start[1], end[0] - start[0]) * 180) / Math.PI;
}

/**
 * @param {Pose} pose
 * @param {number} length
 * @returns {Point}
 */
export function onwards({ x, y, heading }, length) {
  const radians = (heading * Math.PI) / 180;
  return [x + length * Math.cos(radians), y + length * Math.sin(radians)];
}
