/** One race on the page: each frame shows what has been played out, and then the guest's move. */

import { faceOf, inked, part, press, write } from "kart/dom.js";
import { Bar } from "kart/live/bar.js";
import { Driver } from "kart/live/driver.js";
import { Panels } from "kart/panels.js";
import { shown } from "kart/timeline.js";

/** @import { Figure } from "kart/types.js" */
/** @import { Captions } from "kart/live/captions.js" */
/** @import { Connection } from "kart/live/connection.js" */
/** @import { Playback } from "kart/live/playback.js" */
/** @import { Sheets } from "kart/live/sheets.js" */
/** @import { Stage } from "kart/live/stage.js" */
/** @import { Room, Seat, Status } from "kart/live/types.js" */

/** Milliseconds for which a phone buzzes when its guest is next. */
const BUZZ = 60;
/** Pixels a millimetre at which a kart can be made out. */
const WATCHING = 0.45;

export class Race {
  /** @type {Playback | undefined} */
  playback;
  /**
   * The latest, which may be ahead of the table.
   * @type {Seat | undefined}
   */
  seat;
  wholeTable = false;
  /** @type {Seat | undefined} */
  #shownSeat;
  /** @type {Panels | undefined} */
  #panels;
  /** @type {string | null} */
  #lastToMove = null;

  /**
   * @param {Room} room
   * @param {Stage} stage
   * @param {Sheets} sheets
   * @param {Captions} captions
   * @param {Connection} connection
   * @param {() => void} onChange
   */
  constructor(room, stage, sheets, captions, connection, onChange) {
    this.captions = captions;
    this.room = room;
    this.stage = stage;
    this.sheets = sheets;
    this.driver = new Driver(connection, stage.camera, room.race, onChange);
    this.bar = new Bar(this.driver, stage.looks.drawings);
    sheets.showResults(null);
  }

  /** @param {"hint" | "take_back"} type */
  askFor(type) {
    const step = this.#shownSeat?.step;
    this.driver.connection.ask({ type, race: this.room.race, step });
  }

  /**
   * @param {number} seconds With Infinity, the camera cuts and the race stands still.
   * @returns {boolean} Whether another frame is wanted.
   */
  frame(seconds) {
    const { playback, driver, stage } = this;
    if (!playback) return false;
    if (seconds < Infinity) playback.advance(seconds);
    const { figures, busy } = playback;
    if (!busy && this.seat !== this.#shownSeat) {
      this.#shownSeat = this.seat;
      this.sheets.showResults(this.seat?.outcome ?? null);
    }
    const seat = busy ? undefined : this.#shownSeat;
    const own = this.room.own ?? "";
    driver.follow(seat?.turn && !this.room.paused ? seat : null, own, figures[own]);
    this.#showWords(playback, seat);
    this.bar.show(this.#shownSeat?.offers ?? null);
    stage.keepClearOfTheControls();
    const moving = stage.camera.approach(this.#shot(playback, figures), seconds);
    stage.draw(playback, figures, driver);
    this.#showTheSpot(driver.seat?.turn && driver.tool?.spotFor(driver.seat.turn));
    document.body.dataset.doing = busy ? "playing" : moving ? "turning" : "resting";
    return busy || moving;
  }

  /**
   * One's own kart is followed as it slides, without the table turning under it.
   * @param {Playback} playback
   * @param {Record<string, Figure>} figures
   */
  #shot({ timeline, time, busy }, figures) {
    const { camera } = this.stage;
    const { tool, connection, colour, seat } = this.driver;
    const mover = shown(timeline, "mover", time);
    const kart = figures[mover ?? ""];
    if (this.wholeTable) return camera.whole();
    if (tool) return tool.shot;
    if (!kart) return camera.whole();
    const own = mover === colour && (busy || seat || connection.pending);
    return own
      ? camera.behind({ ...kart, heading: -90 - camera.shot.turn })
      : camera.watching(kart, WATCHING);
  }

  /**
   * @param {Playback} playback
   * @param {Seat | undefined} seat
   */
  #showWords({ timeline, time, status }, seat) {
    const { driver, room } = this;
    const { drawings } = this.stage.looks;
    if (this.#panels?.names !== room.names) this.#panels = new Panels(room, drawings);
    this.#panels.show(timeline, time);
    this.#showStatus((!room.paused && (seat?.status ?? status)) || [null, ""]);
    const turn = driver.seat?.turn;
    const { tool } = driver;
    const plain = !tool || tool.offer.name === driver.usual?.name;
    const aiming = turn && tool?.words(turn);
    const question = turn && seat?.offers?.question;
    const hint = plain && turn?.hint?.words;
    const news = plain && !question && turn?.news;
    const first = driver.notice || hint || news;
    const enough = hint || (plain && driver.notice && !question);
    const lines = tool?.pulling ? [aiming] : [first, enough ? "" : aiming || question];
    const advice = lines.filter(Boolean).join("\n");
    const pressing = tool?.pulling || !plain || driver.notice || hint || question;
    const advising = Boolean(pressing || (turn && !this.captions.fresh));
    write("advice", advising ? advice : "");
    write("caption", advising ? "" : this.captions.text);
    document.body.classList.toggle("pulling", Boolean(tool?.pulling));
    // They would lie on the table's corner, and perhaps on the kart.
    const clear = this.wholeTable || !plain || room.paused;
    part("hint").hidden = clear || !seat?.hints;
    part("take-back").hidden = clear || !seat?.takeBack;
    press(part("whole"), this.wholeTable);
    const toMove = turn ? room.own : seat?.status[0];
    if (toMove === undefined) return;
    if (turn && toMove !== this.#lastToMove && navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(BUZZ);
    }
    this.#lastToMove = toMove;
  }

  /** @param {import("kart/types.js").Point | null | undefined} pixel */
  #showTheSpot(pixel) {
    part("spot").hidden = !pixel;
    if (pixel) Object.assign(part("spot").style, { left: `${pixel[0]}px`, top: `${pixel[1]}px` });
  }

  /** @param {Status} status */
  #showStatus([colour, text]) {
    if (!write("status", text)) return;
    const { drawings } = this.stage.looks;
    const face = colour ? [faceOf(drawings, colour, this.room.faces[colour])] : [];
    part("mover").replaceChildren(...face);
    inked(colour, part("plaque"));
  }
}
