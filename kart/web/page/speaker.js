/** Playing a timeline's sounds. */

import { bytesOf } from "kart/dom.js";
import { begun } from "kart/timeline.js";

/** @import { Timeline } from "kart/types.js" */

const VOLUME = 0.6;

export class Speaker {
  muted = false;
  /** @type {AudioContext | undefined} */
  #audio;
  /** @type {Map<string, AudioBuffer>} */
  #buffers = new Map();

  /** @param {Record<string, string>} sounds */
  constructor(sounds) {
    this.sounds = sounds;
  }

  /** A browser allows sound only in answer to a touch, a click or a key. */
  wake() {
    if (!this.#audio) {
      this.#audio = new AudioContext();
      for (const [name, mp3] of Object.entries(this.sounds)) {
        this.#audio.decodeAudioData(bytesOf(mp3).buffer, (buffer) =>
          this.#buffers.set(name, buffer),
        );
      }
    }
    this.#audio.resume();
  }

  /**
   * Each sound only once, however fast the time goes.
   * @param {Timeline["cues"]} cues
   * @param {number} start
   * @param {number} end
   */
  playBetween(cues, start, end) {
    const due = cues.slice(begun(cues, start), begun(cues, end)).sort((a, b) => a[2] - b[2]);
    for (const [name, loudness] of new Map(due.map(([, name, loudness]) => [name, loudness]))) {
      const buffer = this.#buffers.get(name);
      if (this.#audio && buffer && !this.muted) {
        const source = new AudioBufferSourceNode(this.#audio, { buffer });
        const volume = new GainNode(this.#audio, { gain: VOLUME * loudness });
        source.connect(volume).connect(this.#audio.destination);
        source.start();
      }
    }
  }
}
