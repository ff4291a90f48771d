/** The table on a canvas. Each page adds where its camera looks, and its own marks. */

import { Camera } from "kart/camera.js";
import { addressOf, make, penOf } from "kart/dom.js";
import { Marks } from "kart/marks.js";
import { Sprites } from "kart/sprites.js";

/** @import { Figure, Looks } from "kart/types.js" */

/** Pixels to a CSS pixel. More would cost frames, and not be seen. */
const FINEST = 2;
/** Millimetres by which a shadow may reach beyond a drawing. */
const SHADOW = 40;
/** Millimetres of floor on each side of the table's picture. */
const FLOOR = 50_000;
/** Millimetres of it that lie under the picture, so that no seam shows. */
const OVERLAP = 20;

/** @param {Looks} looks */
export async function picturesOf({ picture, drawings }) {
  const names = Object.keys(drawings);
  const [bare, ...images] = await Promise.all([
    loaded(`data:image/webp;base64,${picture}`),
    ...names.map((name) => loaded(addressOf(drawings[name]))),
  ]);
  const sprites = new Sprites(new Map(names.map((name, index) => [name, images[index]])));
  return { bare: await createImageBitmap(bare), sprites };
}

export class Table {
  density = 1;
  #bare;
  #floor;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Looks} looks
   * @param {{bare: ImageBitmap, sprites: Sprites}} pictures
   */
  constructor(canvas, looks, { bare, sprites }) {
    this.pen = penOf(canvas, { alpha: false });
    this.looks = looks;
    this.sprites = sprites;
    this.camera = new Camera(looks.extent);
    this.marks = new Marks(this.pen, looks.stencils);
    this.#bare = bare;
    this.#floor = this.pen.createPattern(floorTile(looks), "repeat");
  }

  /** From millimetres to the canvas's own pixels. */
  get matrix() {
    return new DOMMatrix().scale(this.density).multiply(this.camera.matrix);
  }

  /** Give the canvas as many pixels as its place needs. */
  fitTheCanvas() {
    const { canvas } = this.pen;
    this.density = Math.min(FINEST, devicePixelRatio);
    canvas.width = Math.max(1, Math.round(canvas.clientWidth * this.density));
    canvas.height = Math.max(1, Math.round(canvas.clientHeight * this.density));
  }

  /**
   * It goes on from the floor in the table's picture.
   * @param {CanvasRenderingContext2D} pen It draws in millimetres.
   */
  drawFloor(pen) {
    const [left, top, right, bottom] = this.looks.pictured;
    pen.fillStyle = this.#floor ?? this.looks.style.floor;
    // Smoothing it, or filling under the picture too, would make a frame a quarter slower.
    pen.imageSmoothingEnabled = false;
    pen.fillRect(left + OVERLAP, top - FLOOR, -FLOOR, bottom - top + 2 * FLOOR);
    pen.fillRect(right - OVERLAP, top - FLOOR, FLOOR, bottom - top + 2 * FLOOR);
    pen.fillRect(left, top + OVERLAP, right - left, -FLOOR);
    pen.fillRect(left, bottom - OVERLAP, right - left, FLOOR);
    pen.imageSmoothingEnabled = true;
  }

  /** @param {CanvasRenderingContext2D} pen It draws in millimetres. */
  drawRoom(pen) {
    const [left, top, right, bottom] = this.looks.pictured;
    this.drawFloor(pen);
    pen.drawImage(this.#bare, left, top, right - left, bottom - top);
  }

  /** @param {Figure[]} figures Only those that show are drawn. */
  drawFigures(figures) {
    const { clientWidth, clientHeight } = this.pen.canvas;
    const [x, y] = this.camera.toTable([clientWidth / 2, clientHeight / 2]);
    const reach = Math.hypot(clientWidth, clientHeight) / 2 / this.camera.shot.scale + SHADOW;
    const near = figures.filter((figure) => {
      const radius = Math.hypot(...this.sprites.sizeOf(figure)) / 2;
      return Math.hypot(figure.x - x, figure.y - y) < reach + radius;
    });
    // Tokens lie flat, under all the rest.
    near.sort((one, other) => Math.sign(one.height) - Math.sign(other.height));
    this.sprites.draw(this.pen, near);
  }
}

/** @param {string} address */
async function loaded(address) {
  const image = make("img", { src: address });
  await image.decode();
  return image;
}

/**
 * Two squares by two, at a pixel to the millimetre.
 * @param {Looks} looks
 */
function floorTile({ style, floorSquare: side }) {
  const pen = penOf(make("canvas", { width: 2 * side, height: 2 * side }));
  pen.fillStyle = style.floor;
  pen.fillRect(0, 0, 2 * side, 2 * side);
  pen.fillStyle = style["floor-tile"];
  pen.fillRect(side, 0, side, side);
  pen.fillRect(0, side, side, side);
  return pen.canvas;
}
