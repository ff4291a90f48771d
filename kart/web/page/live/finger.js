/** One finger, or the mouse, on the table. Whatever interrupts it cancels the gesture. */

/** @import { Point } from "kart/types.js" */

/**
 * @typedef {object} Gestures
 * @property {(pixel: Point) => void} press
 * @property {(pixel: Point) => void} move
 * @property {() => void} release
 * @property {() => void} cancel
 */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Gestures} gestures
 */
export function followTheFinger(canvas, gestures) {
  /** @type {number | null} */
  let held = null;
  /** @type {(event: PointerEvent) => Point} */
  const pixelOf = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const cancel = () => {
    if (held !== null) gestures.cancel();
    held = null;
  };
  addEventListener("pointerdown", (event) => {
    cancel();
    if (event.target !== canvas || !event.isPrimary || event.button) return;
    held = event.pointerId;
    canvas.setPointerCapture(held);
    gestures.press(pixelOf(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId !== held) return;
    if (event.buttons > 1) cancel();
    else gestures.move(pixelOf(event));
  });
  canvas.addEventListener("pointerup", (event) => {
    if (event.pointerId !== held) return;
    held = null;
    gestures.move(pixelOf(event));
    gestures.release();
  });
  for (const kind of ["pointercancel", "blur", "resize"]) addEventListener(kind, cancel);
  document.addEventListener("visibilitychange", cancel);
  // Or else an iPhone goes back a page at a touch near its edge, and shows a lens at a long one.
  canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
