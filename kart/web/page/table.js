/** The table on a canvas, at any time of a timeline. */

import { Camera } from "kart/camera.js";
import { fitCanvas, make, penOf } from "kart/dom.js";
import { Marks } from "kart/marks.js";
import { loaded, Sprites } from "kart/sprites.js";
import { figureAt, shown, standsStill } from "kart/timeline.js";

/** @import { Finding, Looks, Timeline } from "kart/types.js" */

export class Table {
  closer = false;
  /** The table, and all on it that never moves. */
  #backdrop = make("canvas", {});
  #watched = { x: 0, y: 0 };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Looks} looks
   * @param {Timeline} timeline
   */
  static async on(canvas, looks, timeline) {
    const picture = loaded(`data:image/webp;base64,${looks.picture}`);
    return new Table(canvas, looks, timeline, await picture, await Sprites.of(looks.drawings));
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Looks} looks
   * @param {Timeline} timeline
   * @param {HTMLImageElement} picture
   * @param {Sprites} sprites
   */
  constructor(canvas, looks, timeline, picture, sprites) {
    this.pen = penOf(canvas, { alpha: false });
    this.looks = looks;
    this.timeline = timeline;
    this.picture = picture;
    this.sprites = sprites;
    this.camera = new Camera(looks.extent);
    this.marks = new Marks(this.pen, looks.inks);
    const all = Object.values(timeline.figures);
    this.still = all.filter(standsStill).map((each) => figureAt(timeline, each, 0));
    // Tokens lie flat, under all the rest.
    this.moving = all
      .filter((each) => !standsStill(each))
      .sort((one, other) => Math.sign(one.height) - Math.sign(other.height));
  }

  /** Call it whenever the canvas's size, or `closer`, has changed. */
  fit() {
    const { canvas } = this.pen;
    fitCanvas(canvas);
    this.camera.fit([canvas.width, canvas.height], this.closer);
    this.camera.follow(this.#watched, Infinity);
    this.sprites.fit(this.camera.scale);
    [this.#backdrop.width, this.#backdrop.height] = this.camera.pictureSize;
    const pen = penOf(this.#backdrop, { alpha: false });
    const [left, top, right, bottom] = this.looks.extent;
    this.#clear(pen);
    pen.setTransform(this.camera.toPicture);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(this.picture, left, top, right - left, bottom - top);
    this.sprites.draw(pen, this.looks.fixed);
    this.sprites.draw(pen, this.still);
  }

  /**
   * @param {number} time
   * @param {number} seconds Since the last picture.
   * @param {Finding | undefined} finding
   * @returns {boolean} Whether the camera is still on its way.
   */
  draw(time, seconds, finding) {
    const { pen, timeline, camera } = this;
    const [leader] = shown(timeline, "standings", time)[1];
    const { x, y } = this.#figure(shown(timeline, "mover", time)[1] ?? leader.colour, time);
    this.#watched = { x, y };
    const panning = camera.follow(this.#watched, seconds);
    this.#clear(pen);
    pen.drawImage(this.#backdrop, ...camera.offset);
    pen.setTransform(new DOMMatrix().translate(...camera.offset).multiply(camera.toPicture));
    this.marks.ofTheRace(timeline, time, (name) => this.#figure(name, time));
    if (finding) this.marks.finding(finding);
    this.sprites.draw(
      pen,
      this.moving.map((each) => figureAt(timeline, each, time)),
    );
    return panning;
  }

  /** @param {CanvasRenderingContext2D} pen */
  #clear(pen) {
    pen.resetTransform();
    pen.fillStyle = this.looks.inks.background;
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  }

  /**
   * @param {string} name
   * @param {number} time
   */
  #figure(name, time) {
    return figureAt(this.timeline, this.timeline.figures[name], time);
  }
}
