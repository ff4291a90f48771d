/** A page draws only while something is changing. */

/** Seconds. A frame after a rest counts as the shortest, and one after a stall as the longest. */
const [SHORTEST_FRAME, LONGEST_FRAME] = [1 / 60, 0.25];

/**
 * @param {(seconds: number) => boolean} draw It says whether another frame is wanted.
 * @returns {() => void} The way to ask for a frame.
 */
export function framesOf(draw) {
  let asked = false;
  /** @type {number | null} */
  let last = null;

  function ask() {
    if (!asked) requestAnimationFrame(frame);
    asked = true;
  }

  /** @param {number} now Milliseconds. */
  function frame(now) {
    const seconds = last === null ? SHORTEST_FRAME : (now - last) / 1000;
    const goesOn = draw(Math.min(LONGEST_FRAME, seconds));
    asked = false;
    last = goesOn ? now : null;
    if (goesOn) ask();
  }

  return ask;
}
