/** Playing out the moves of a race as they come. */

import { begun, figuresAt } from "kart/timeline.js";

/** @import { Figure, LogLine, Timeline } from "kart/types.js" */
/** @import { Sequel, Status } from "kart/live/types.js" */

/** Seconds. A move that is shorter, such as a choice of card, has nothing to show. */
const AN_INSTANT = 0.1;
/** Seconds of moves that may wait. With more, as after a sleep, the page skips ahead. */
const FURTHEST_BEHIND = 12;
const GREATEST_HURRY = 4;

export class Playback {
  time = 0;
  /**
   * While a move is being shown.
   * @type {Status | null}
   */
  status = null;
  /** @type {Sequel[]} */
  #coming = [];
  /** @type {Record<string, Figure>} */
  #standing = {};

  /**
   * @param {Timeline} timeline Of the table as it stands.
   * @param {(lines: LogLine[]) => void} onLines
   * @param {(captions: string[]) => void} onCaptions
   * @param {(cues: Timeline["cues"], start: number, end: number) => void} onSounds
   */
  constructor(timeline, onLines, onCaptions, onSounds) {
    this.timeline = timeline;
    this.onLines = onLines;
    this.onCaptions = onCaptions;
    this.onSounds = onSounds;
    onLines(timeline.log);
  }

  get busy() {
    return this.#coming.length > 0 || this.time < lengthOf(this.timeline);
  }

  /** @returns {Record<string, Figure>} */
  get figures() {
    return { ...this.#standing, ...figuresAt(this.timeline, this.time) };
  }

  /** @param {Sequel} sequel */
  add(sequel) {
    const atOnce = !this.busy && lengthOf(sequel.timeline) < AN_INSTANT;
    this.#coming.push(sequel);
    while (this.#behind > FURTHEST_BEHIND && this.#coming.length > 1) {
      this.#goTo(lengthOf(this.timeline));
      this.#begin();
    }
    if (atOnce) this.advance(AN_INSTANT);
  }

  /** @param {number} seconds */
  advance(seconds) {
    if (this.time >= lengthOf(this.timeline)) this.#begin();
    const speed = Math.min(GREATEST_HURRY, 1 + this.#behind);
    const start = this.time;
    this.#goTo(Math.min(lengthOf(this.timeline), start + seconds * speed));
    this.onSounds(this.timeline.cues, start, this.time);
  }

  get #behind() {
    return this.#coming.reduce((sum, { timeline }) => sum + lengthOf(timeline), 0);
  }

  #begin() {
    const next = this.#coming.shift();
    if (!next) return;
    this.#standing = this.figures;
    this.timeline = next.timeline;
    this.status = next.status;
    this.time = 0;
  }

  /** @param {number} time */
  #goTo(time) {
    const { log, channels } = this.timeline;
    /** @type {<Entry extends [number, ...unknown[]]>(entries: Entry[]) => Entry[]} */
    const passed = (entries) => entries.slice(begun(entries, this.time), begun(entries, time));
    this.onLines(passed(log));
    this.onCaptions(passed(channels.caption).flatMap(([, text]) => text || []));
    this.time = time;
  }
}

/** @param {Timeline} timeline */
function lengthOf({ rests }) {
  return rests[rests.length - 1];
}
