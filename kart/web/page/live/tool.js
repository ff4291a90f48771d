/** The action that a guest is making, and what their finger does with it. */

import { shortWay } from "kart/camera.js";
import { texts } from "kart/live/words.js";
import { bearing, onwards } from "kart/marks.js";

/** @import { Point, Pose } from "kart/types.js" */
/** @import { Camera } from "kart/camera.js" */
/** @import { Marks } from "kart/marks.js" */
/** @import { Flick, Forecast, Offer, Turn } from "kart/live/types.js" */

/** CSS pixels: from a kart within which a finger takes it, and of a pull that is only a slip. */
const [GRIP, SLACK] = [56, 12];
const LONGEST_PULL = 200;
/** Of the room behind the kart. The rest is for a finger that lands low. */
const SHARE_TO_PULL = 0.68;
/** Millimetres. */
const AROUND_AN_AREA = 160;

export class Tool {
  spin = 0;
  /**
   * What the host last said of the aim.
   * @type {Forecast | null}
   */
  forecast = null;
  /**
   * Where it points, on the table.
   * @type {Point | null}
   */
  point = null;
  /**
   * On the canvas.
   * @type {{start: Point, now: Point} | null}
   */
  #pull = null;

  /**
   * @param {Offer} offer
   * @param {string} colour
   * @param {Pose} kart
   * @param {Camera} camera
   */
  constructor(offer, colour, kart, camera) {
    this.offer = offer;
    this.colour = colour;
    this.camera = camera;
    /** From the kart, the way in which it is flicked. */
    this.line = { x: kart.x, y: kart.y, heading: kart.heading + (offer.backwards ? 180 : 0) };
    this.point = offer.aiming === "target" ? [kart.x, kart.y] : (offer.start ?? null);
  }

  get pulling() {
    return this.#pull !== null;
  }

  /** @returns {Flick | null} What letting go would do. */
  get flick() {
    if (!this.#pull) return null;
    const { start, now } = this.#pull;
    const length = Math.hypot(now[0] - start[0], now[1] - start[1]);
    const heading = bearing(now, start) - this.camera.shot.turn;
    const [angle, cone] = [shortWay(heading - this.line.heading), this.offer.cone ?? 0];
    if (length <= SLACK || Math.abs(angle) > 90) return null;
    return {
      type: this.offer.kind,
      power: Math.ceil(1000 * Math.min(1, (length - SLACK) / this.#fullPull)) / 1000,
      angle: Math.round(10 * Math.max(-cone, Math.min(cone, angle))) / 10,
      spin: this.spin,
    };
  }

  /** @param {Turn} turn */
  words({ aid }) {
    const { flick } = this;
    if (!flick) return this.pulling ? "" : this.forecast?.words || (this.offer.instruction ?? "");
    const angle = Math.round(flick.angle);
    const power = texts.power.replace("{power}", `${Math.round(100 * flick.power)}`);
    const side = texts[angle > 0 ? "right" : "left"].replace("{angle}", `${Math.abs(angle)}`);
    return aid === "path" ? [power, ...(angle ? [side] : [])].join(" · ") : "";
  }

  get shot() {
    const { camera, line, offer } = this;
    if (offer.aiming === "pull") return camera.behind(line);
    if (offer.aiming === "turn") return { ...camera.behind(line), x: line.x, y: line.y };
    return offer.bounds ? camera.around(offer.bounds, AROUND_AN_AREA) : camera.whole();
  }

  /**
   * @param {Point} pixel
   * @returns {boolean} False if there is nothing for it there.
   */
  press(pixel) {
    const kart = this.camera.matrix.transformPoint(this.line);
    if (this.offer.aiming !== "pull") this.point = this.camera.toTable(pixel);
    else if (Math.hypot(pixel[0] - kart.x, pixel[1] - kart.y) > GRIP) return false;
    else this.#pull = { start: pixel, now: pixel };
    return true;
  }

  /** @param {Point} pixel */
  move(pixel) {
    if (this.#pull) this.#pull.now = pixel;
    else if (this.point) this.point = this.camera.toTable(pixel);
  }

  letGo() {
    this.#pull = null;
    if (this.offer.aiming === "pull") this.forecast = null;
  }

  /**
   * @param {Marks} marks
   * @param {Turn} turn
   */
  draw(marks, { aid, lastPower }) {
    const { colour, line, offer, flick, point } = this;
    marks.stamp(`ring ${colour}`, line);
    marks.paint(offer.marks ?? []);
    if (offer.aiming === "turn" && point) {
      marks.stamp("pointer", { ...line, heading: bearing([line.x, line.y], point) });
    }
    if (this.#pull) {
      const [start, now] = [this.#pull.start, this.#pull.now].map((at) => this.camera.toTable(at));
      /** @type {Point} */
      const hand = [line.x + now[0] - start[0], line.y + now[1] - start[1]];
      marks.band(colour, line, hand, flick?.power ?? 0);
    }
    if (!flick || aid === "none") return;
    const aimed = { ...line, heading: line.heading + flick.angle };
    if (aid === "arrow") marks.dots(aimed, ...this.#run(flick), flick.power);
    if (lastPower) {
      const [x, y] = onwards(aimed, -(SLACK + lastPower * this.#fullPull) / this.camera.shot.scale);
      marks.stamp("last pull", { x, y, heading: 0 });
    }
  }

  /**
   * The shorter of the nearest two that the host tried.
   * @param {Flick} flick
   */
  #run({ angle }) {
    const { dots = [[[], false]], cone = 1 } = this.offer;
    const place = ((1 + angle / cone) / 2) * (dots.length - 1);
    const [left, right] = [dots[Math.floor(place)], dots[Math.ceil(place)]];
    return left[0].length < right[0].length ? left : right;
  }

  /**
   * Where on the canvas, or below it, a finger makes the flick of a hint.
   * @param {Turn} turn
   * @returns {Point | null}
   */
  spotFor({ hint }) {
    if (this.offer.aiming !== "pull" || hint?.action?.type !== this.offer.kind) return null;
    const { x, y } = this.camera.matrix.transformPoint(this.line);
    const heading = this.line.heading + Number(hint.action.angle) + this.camera.shot.turn;
    return onwards({ x, y, heading }, -SLACK - Number(hint.action.power) * this.#fullPull);
  }

  /** It is measured on the screen, so a flick feels the same however close the camera is. */
  get #fullPull() {
    return Math.min(LONGEST_PULL, SHARE_TO_PULL * this.camera.pullRoom);
  }
}
