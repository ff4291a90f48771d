/** The drawings, made into pictures at the size at which they are shown, with their shadows. */

import { make, penOf } from "kart/dom.js";

/** @import { Figure } from "kart/types.js" */

/** How far a shadow falls for each millimetre of height. */
const LIGHT = [0.11, 0.19];
const TALLEST_SHADOW = 50;
const SHADOW_INK = "#1c0e0478";
/** Whatever is lifted this high looks twice as large. */
const EYE_HEIGHT = 260;
const LARGEST = 2048;
/** A side is so many darker copies of its drawing, each lower than the last. */
const SIDE_LAYERS = 10;
/** Radians. A thing is drawn anew whenever it has turned this far on the screen. */
const SIDE_STEP = Math.PI / 6;
/** Beyond this, the pictures that have been unused for longest are dropped. */
const MOST_PIXELS = 20e6;
const SIDE_INK = "#2a160a70";

export class Sprites {
  /** @type {Map<string, HTMLCanvasElement>} */
  #pictures = new Map();
  #pixels = 0;
  #scale = 1;

  /** @param {Map<string, HTMLImageElement>} images A pixel of each is a millimetre. */
  constructor(images) {
    this.images = images;
  }

  /** @param {number} scale Pixels a millimetre. */
  fit(scale) {
    this.#scale = scale;
    this.#pictures.clear();
    this.#pixels = 0;
  }

  /**
   * @param {CanvasRenderingContext2D} pen It draws in millimetres.
   * @param {Figure[]} figures
   */
  draw(pen, figures) {
    for (const figure of figures) {
      if (figure.lift >= 0 && figure.opacity === 1 && figure.height) this.#drawShadow(pen, figure);
    }
    for (const figure of [...figures].sort((one, other) => one.lift - other.lift)) {
      if (figure.opacity > 0) this.#drawFigure(pen, figure);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Figure} figure
   */
  #drawFigure(pen, figure) {
    const [length, width] = this.sizeOf(figure).map(
      (side) => side * 2 ** (figure.lift / EYE_HEIGHT),
    );
    pen.globalAlpha = figure.opacity;
    const picture = figure.side ? this.#withItsSide(pen, figure) : this.#picture(figure);
    place(pen, picture, figure, length, width);
    pen.globalAlpha = 1;
  }

  /**
   * The side is towards the foot of the screen, however the table is turned. The top is made
   * smaller, so that top and side together cover just what a kart can hit.
   * @param {CanvasRenderingContext2D} table
   * @param {Figure} figure
   */
  #withItsSide(table, figure) {
    const { a, b } = table.getTransform();
    const askew = Math.atan2(a, b) - (figure.heading * Math.PI) / 180;
    const down = SIDE_STEP * Math.round(askew / SIDE_STEP);
    const top = this.#picture(figure);
    const [length, width] = this.sizeOf(figure);
    const x = Math.round((top.width * figure.side * Math.cos(down)) / length);
    const y = Math.round((top.height * figure.side * Math.sin(down)) / width);
    return this.#kept(`side ${figure.art} ${top.width} ${x} ${y}`, top.width, top.height, (pen) => {
      /** @param {number} depth From 0 at the top to 1 at the foot. */
      const drawLayer = (depth) => {
        const [left, upper] = [x, y].map((shift) => Math.max(0, -shift) + depth * shift);
        pen.drawImage(top, left, upper, top.width - Math.abs(x), top.height - Math.abs(y));
      };
      for (let layer = SIDE_LAYERS; layer > 0; layer--) drawLayer(layer / SIDE_LAYERS);
      Object.assign(pen, { globalCompositeOperation: "source-atop", fillStyle: SIDE_INK });
      pen.fillRect(0, 0, top.width, top.height);
      pen.globalCompositeOperation = "source-over";
      drawLayer(0);
    });
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Figure} figure
   */
  #drawShadow(pen, figure) {
    const resting = Math.min(figure.height, TALLEST_SHADOW) + 4;
    const blur = 2 + resting * 0.16;
    const [x, y] = LIGHT.map((share) => share * (resting + figure.lift));
    const [length, width] = this.sizeOf(figure).map((side) => side + 4 * blur);
    const fallen = { x: figure.x + x, y: figure.y + y, heading: figure.heading };
    place(pen, this.#shadow(figure, blur), fallen, length, width);
  }

  /** @param {Figure} figure */
  sizeOf({ art, stretch }) {
    const image = this.#image(art);
    return [image.width * stretch[0], image.height * stretch[1]];
  }

  /** @param {string} art */
  #image(art) {
    const image = this.images.get(art);
    if (!image) throw new TypeError(`there is no drawing of ${art}`);
    return image;
  }

  /**
   * In a few sizes only, so that what grows or rolls needs no new picture in each frame.
   * @param {Figure} figure
   */
  #picture({ art, stretch }) {
    const image = this.#image(art);
    const detail =
      this.#scale * 1.4 ** Math.ceil(Math.log(1.3 * Math.max(...stretch)) / Math.log(1.4));
    const scale = Math.min(detail, LARGEST / Math.max(image.width, image.height));
    return this.#kept(`${art} ${scale}`, image.width * scale, image.height * scale, (pen) =>
      pen.drawImage(image, 0, 0, pen.canvas.width, pen.canvas.height),
    );
  }

  /**
   * It is made small, and enlarged. Not every browser can blur, but each can cast a shadow.
   * @param {Figure} figure
   * @param {number} blur
   */
  #shadow(figure, blur) {
    const scale = 3 / blur;
    const margin = 2 * blur * scale;
    const [length, width] = this.sizeOf(figure).map((side) => Math.ceil(side * scale));
    const key = `shadow ${figure.art} ${length} ${width}`;
    return this.#kept(key, length + 2 * margin, width + 2 * margin, (pen) => {
      const aside = pen.canvas.width;
      Object.assign(pen, {
        shadowColor: SHADOW_INK,
        shadowBlur: margin * 0.6,
        shadowOffsetX: aside,
      });
      pen.drawImage(this.#picture(figure), margin - aside, margin, length, width);
    });
  }

  /**
   * @param {string} key
   * @param {number} width
   * @param {number} height
   * @param {(pen: CanvasRenderingContext2D) => void} paint
   */
  #kept(key, width, height, paint) {
    let picture = this.#pictures.get(key);
    if (!picture) {
      picture = make("canvas", { width: Math.ceil(width), height: Math.ceil(height) });
      paint(penOf(picture));
      this.#pixels += picture.width * picture.height;
    }
    this.#pictures.delete(key);
    for (const [oldest, { width, height }] of this.#pictures) {
      if (this.#pixels <= MOST_PIXELS) break;
      this.#pictures.delete(oldest);
      this.#pixels -= width * height;
    }
    this.#pictures.set(key, picture);
    return picture;
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {HTMLCanvasElement} picture
 * @param {import("kart/types.js").Pose} pose
 * @param {number} length
 * @param {number} width
 */
function place(pen, picture, { x, y, heading }, length, width) {
  pen.save();
  pen.translate(x, y);
  pen.rotate((heading * Math.PI) / 180);
  pen.drawImage(picture, -length / 2, -width / 2, length, width);
  pen.restore();
}
