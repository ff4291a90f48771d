/** Where in the race the page is, and how it plays on. */

/** @import { Clip } from "kart/types.js" */

/** Seconds for which the end of a clip stays, before the cut to the next. */
const PAUSE = 0.3;

export class Clock {
  time = 0;
  speed = 1;
  playing = false;
  /**
   * Those that are still to end. With none, it plays on to the end of the race.
   * @type {Clip[]}
   */
  clips = [];
  #pausedFor = 0;

  /** @param {number[]} rests */
  constructor(rests) {
    this.rests = rests;
    this.length = rests[rests.length - 1];
  }

  /** @param {number} time */
  seek(time) {
    this.time = time;
    this.clips = [];
  }

  /** @param {number} actions */
  stopAfter(actions) {
    this.seek(this.rests[Math.max(0, Math.min(this.rests.length - 1, actions))]);
    this.playing = false;
  }

  /** @param {Clip[]} clips */
  show(clips) {
    this.time = this.rests[clips[0][0]];
    this.clips = [...clips];
    this.playing = true;
    this.#pausedFor = 0;
  }

  toggle() {
    if (this.time >= this.length) this.seek(0);
    this.playing = !this.playing;
  }

  /**
   * @param {number} seconds
   * @returns {[start: number, end: number]} The part of the race that has just been played.
   */
  advance(seconds) {
    const start = this.time;
    const end = this.clips.length ? this.rests[this.clips[0][1]] : this.length;
    if (start < end) {
      this.time = Math.min(end, start + seconds * this.speed);
      return [start, this.time];
    }
    this.#pausedFor += seconds * this.speed;
    if (this.clips.length < 2) {
      this.clips = [];
      this.playing = false;
    } else if (this.#pausedFor >= PAUSE) {
      this.show(this.clips.slice(1));
    }
    return [start, start];
  }
}
