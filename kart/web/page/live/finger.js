/** One finger, or the mouse, on the table. Whatever interrupts it cancels the gesture. */

/**
 * @param {HTMLCanvasElement} canvas It fills the page.
 * @param {() => import("kart/live/driver.js").Driver | undefined} driver That of the race on show.
 */
export function followTheFinger(canvas, driver) {
  /** @type {number | null} */
  let held = null;
  const cancel = () => {
    if (held !== null) driver()?.cancel();
    held = null;
  };
  addEventListener("pointerdown", (event) => {
    cancel();
    if (event.target !== canvas || !event.isPrimary || event.button) return;
    held = event.pointerId;
    canvas.setPointerCapture(held);
    driver()?.press([event.clientX, event.clientY]);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId !== held) return;
    if (event.buttons > 1) cancel();
    else driver()?.move([event.clientX, event.clientY]);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (event.pointerId !== held) return;
    held = null;
    driver()?.move([event.clientX, event.clientY]);
    driver()?.release();
  });
  for (const kind of ["pointercancel", "blur", "resize"]) addEventListener(kind, cancel);
  document.addEventListener("visibilitychange", cancel);
  // Or else an iPhone goes back a page at a touch near its edge, and shows a lens at a long one.
  canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
