/** The table of a recorded race. Its camera only slides, so what never moves is drawn once. */

import { make, part, penOf } from "kart/dom.js";
import { Table } from "kart/table.js";
import { figuresAt, shown, standsStill } from "kart/timeline.js";

/** @import { Figure, Finding, Timeline } from "kart/types.js" */

const CLOSER = 2;
/** Pixels along the backdrop. A phone refuses a larger canvas. */
const LONGEST = 3600;
/** Millimetres left round a finding's two ways, for the karts at their ends and the labels. */
const MARGIN = 110;

export class Overview extends Table {
  closer = false;
  /**
   * With none, the camera follows whoever is moving.
   * @type {string | null}
   */
  followed = null;
  /** Whether what is watched is near the top, where a notice would hide it. */
  watchesTheTop = false;
  /** The table, and all on it that never moves. */
  #backdrop = penOf(make("canvas", {}), { alpha: false });
  /** The zoom that the backdrop was drawn for. */
  #drawnFor = "";

  /** @param {boolean} closer */
  zoom(closer) {
    this.closer = closer;
    if (!closer) this.followed = null;
  }

  /** @param {string | null} colour */
  follow(colour) {
    this.followed = colour;
    this.closer = colour !== null;
  }

  /** Call it whenever the size of the canvas or of its free part has changed. */
  fit() {
    this.fitTheCanvas();
    this.camera.useRoom(part("table").getBoundingClientRect());
  }

  /**
   * @param {Timeline} timeline
   * @param {number} time
   * @param {number} seconds Since the last picture.
   * @param {Finding | undefined} finding
   * @returns {boolean} Whether the camera is still on its way.
   */
  draw(timeline, time, seconds, finding) {
    const figures = figuresAt(timeline, time);
    const [leader] = shown(timeline, "standings", time);
    const kart = figures[this.followed ?? shown(timeline, "mover", time) ?? leader.colour];
    const around = finding && this.camera.around(finding.bounds, MARGIN);
    const shot = this.#shotOf(around ?? kart, around?.scale);
    const zoom = `${shot.turn} ${shot.scale} ${this.density}`;
    const zoomed = zoom !== this.#drawnFor;
    this.#drawnFor = zoom;
    const panning = this.camera.approach(shot, zoomed ? Infinity : seconds);
    this.watchesTheTop = this.#isNearTheTop(around ?? kart);

    /** @type {Figure[][]} */
    const [still, moving] = [[], []];
    for (const [name, movement] of Object.entries(timeline.figures)) {
      (standsStill(movement) ? still : moving).push(figures[name]);
    }
    if (zoomed) this.#drawTheBackdrop(still);
    this.#showTheBackdrop();
    this.marks.ofTheRace(timeline, time, figures);
    this.marks.paint(finding?.marks ?? []);
    this.drawFigures(moving);
    return panning;
  }

  /**
   * @param {{x: number, y: number}} watched
   * @param {number} closest A scale that keeps all of it in view.
   */
  #shotOf(watched, closest = Infinity) {
    const { camera } = this;
    const [left, top, right, bottom] = this.looks.extent;
    const largest = LONGEST / Math.max(right - left, bottom - top) / this.density;
    const closer = Math.min(CLOSER * camera.whole().scale, closest, largest);
    return this.closer ? camera.watching(watched, closer) : camera.whole();
  }

  /** @param {{x: number, y: number}} point */
  #isNearTheTop(point) {
    const { matrix, middle, room } = this.camera;
    return matrix.transformPoint(point).y < middle[1] - room[1] / 4;
  }

  /** @param {Figure[]} still */
  #drawTheBackdrop(still) {
    const pen = this.#backdrop;
    const { matrix } = this;
    const [left, top, right, bottom] = this.looks.pictured;
    const one = matrix.transformPoint({ x: left, y: top });
    const other = matrix.transformPoint({ x: right, y: bottom });
    const { x, y, width, height } = new DOMQuad(one, one, other, other).getBounds();
    Object.assign(pen.canvas, { width: Math.ceil(width), height: Math.ceil(height) });
    pen.setTransform(new DOMMatrix().translate(-x, -y).multiply(matrix));
    pen.imageSmoothingQuality = "high";
    this.sprites.fit(this.camera.shot.scale * this.density);
    this.drawRoom(pen);
    this.sprites.draw(pen, this.looks.fixed);
    this.sprites.draw(pen, still);
  }

  /** At whole pixels, which is quick and sharp. It leaves the pen drawing in millimetres. */
  #showTheBackdrop() {
    const { pen, matrix } = this;
    const drawnWith = this.#backdrop.getTransform();
    const [x, y] = [matrix.e - drawnWith.e, matrix.f - drawnWith.f].map(Math.round);
    const toCanvas = new DOMMatrix().translate(x, y).multiply(drawnWith);
    pen.setTransform(toCanvas);
    this.drawFloor(pen);
    pen.resetTransform();
    pen.drawImage(this.#backdrop.canvas, x, y);
    pen.setTransform(toCanvas);
  }
}
