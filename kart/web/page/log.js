/** What has happened in a replay, newest first. */

import { inked, make, part } from "kart/dom.js";
import { begun } from "kart/timeline.js";

/** @import { LogLine } from "kart/types.js" */

/** Older lines come back as the race is wound back. */
const MOST_LINES = 200;

export class Log {
  #shown = 0;

  /**
   * @param {LogLine[]} lines
   * @param {(action: number) => void} goTo For a click on a line.
   */
  constructor(lines, goTo) {
    this.lines = lines;
    this.goTo = goTo;
  }

  /** @param {number} time */
  show(time) {
    const log = part("log");
    const due = begun(this.lines, time);
    if (due < this.#shown) {
      log.replaceChildren();
      this.#shown = 0;
    }
    const fresh = this.lines.slice(Math.max(this.#shown, due - MOST_LINES), due);
    for (const [, colour, text, action] of fresh) {
      log.prepend(inked(colour, make("button", { onclick: () => this.goTo(action) }, text)));
    }
    while (log.children.length > MOST_LINES) log.lastChild?.remove();
    this.#shown = due;
  }
}
