/** What has happened in a replay, newest first. */

import { inked, make, part } from "kart/dom.js";
import { begun } from "kart/timeline.js";

/**
 * @param {import("kart/types.js").LogLine[]} lines
 * @param {number} time
 * @param {(action: number) => void} goTo For a click on a line.
 */
export function showTheLog(lines, time, goTo) {
  const log = part("log");
  const due = begun(lines, time);
  while (log.children.length > due) log.firstChild?.remove();
  for (const [, colour, text, action] of lines.slice(log.children.length, due)) {
    log.prepend(inked(colour, make("button", { onclick: () => goTo(action) }, text)));
  }
}
