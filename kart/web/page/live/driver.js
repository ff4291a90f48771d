/** The guest at the controls: which tool is in hand, and what is sent to the host. */

import { Tool } from "kart/live/tool.js";
import { texts } from "kart/live/words.js";

/** @import { Point, Pose } from "kart/types.js" */
/** @import { Camera } from "kart/camera.js" */
/** @import { Connection } from "kart/live/connection.js" */
/** @import { Action, Flick, Forecast, Offer, Seat } from "kart/live/types.js" */

/** Milliseconds after an action in which a tap was meant for the question before. */
const DOUBLE_TAP = 350;
/** Milliseconds between questions about the aim, which keeps them within the host's limit. */
const BETWEEN_QUESTIONS = 50;
const NOTICE_TIME = 3500;

export class Driver {
  /**
   * While the guest is to decide, and all has been shown.
   * @type {Seat | null}
   */
  seat = null;
  /** @type {Tool | null} */
  tool = null;
  notice = "";
  /** Whether an offer that may be declined for the whole race has been. */
  #declinesAlways = false;
  /** @type {Pose | undefined} */
  #kart;
  /** @type {Point | null} */
  #dragged = null;
  #actedAt = -Infinity;
  #noticeTimer = 0;
  /** The last question about the aim; and whether its answer, or the pause after it, is to come. */
  #asked = "";
  #awaiting = false;
  #confirmed = false;

  /**
   * @param {Connection} connection
   * @param {Camera} camera
   * @param {number} race
   * @param {() => void} onChange
   */
  constructor(connection, camera, race, onChange) {
    this.connection = connection;
    this.camera = camera;
    this.race = race;
    this.onChange = onChange;
    this.colour = "";
  }

  /** The tool that a turn starts with. */
  get usual() {
    return this.seat?.offers?.moves.find(({ name, aiming }) => aiming && name !== "steer");
  }

  /**
   * @param {Seat | null} seat
   * @param {string} colour
   * @param {Pose | undefined} kart
   */
  follow(seat, colour, kart) {
    const anew = seat?.step !== this.seat?.step || colour !== this.colour;
    const hinted = seat?.turn?.hint?.action && !this.seat?.turn?.hint?.action;
    this.seat = seat;
    this.colour = colour;
    this.#kart = kart;
    if (anew) this.equip(this.usual);
    const spin = seat?.turn?.hint?.action?.spin;
    if (hinted && this.tool && typeof spin === "number") this.tool.spin = spin;
    const always = seat?.offers?.answers.find((answer) => answer.always)?.action;
    if (this.#declinesAlways && always) this.#act(always);
  }

  /** @param {Offer | undefined} offer */
  equip(offer) {
    this.tool = offer && this.#kart ? new Tool(offer, this.colour, this.#kart, this.camera) : null;
    this.camera.aside = [0, 0];
    this.#dragged = null;
    this.#asked = "";
    this.#confirmed = false;
    this.#askAboutTheAim();
  }

  /** @param {Offer} offer One whose button was pressed. */
  choose(offer) {
    if (performance.now() - this.#actedAt < DOUBLE_TAP) return;
    if (offer.warning && this.notice !== offer.warning) {
      this.#actedAt = performance.now();
      return this.tell(offer.warning);
    }
    this.#declinesAlways ||= offer.always;
    if (this.seat && offer.action) this.#act(offer.action);
    else if (this.seat && offer.aiming) this.equip(offer);
    const named = offer.art ? `${offer.label} ·` : "";
    const told = offer.action && this.seat ? [] : [named, offer.about, offer.why_not];
    this.tell(told.filter(Boolean).join(" "));
  }

  /** Do what the tool shows, as soon as the host has said what that is. */
  confirm() {
    this.#confirmed = Boolean(this.tool?.point);
    this.#askAboutTheAim();
  }

  /**
   * @param {string} notice
   * @param {boolean} [lasting] Whether it stays until the guest does something.
   */
  tell(notice, lasting = false) {
    this.notice = notice;
    clearTimeout(this.#noticeTimer);
    if (notice && !lasting)
      this.#noticeTimer = setTimeout(() => this.tell(""), NOTICE_TIME + 30 * notice.length);
    this.onChange();
  }

  /** @param {Forecast | null} forecast Null if the answer will never come. */
  foresee(forecast) {
    const { tool } = this;
    if (!forecast) this.#asked = "";
    else if (tool && this.#asked && (tool.point || tool.pulling)) tool.forecast = forecast;
    setTimeout(() => {
      this.#awaiting = false;
      this.#askAboutTheAim();
    }, BETWEEN_QUESTIONS);
  }

  /** @param {Point} pixel */
  press(pixel) {
    this.#confirmed = false;
    this.#dragged = this.tool?.press(pixel) ? null : pixel;
    if (!this.#dragged) this.notice = "";
    this.#askAboutTheAim();
  }

  /** @param {Point} pixel */
  move(pixel) {
    const { camera } = this;
    if (this.#dragged) {
      const [before, now] = [this.#dragged, pixel].map((each) => camera.toTable(each));
      camera.aside = [camera.aside[0] + before[0] - now[0], camera.aside[1] + before[1] - now[1]];
      this.#dragged = pixel;
    } else {
      this.tool?.move(pixel);
    }
    this.#askAboutTheAim();
  }

  release() {
    const flick = this.tool?.flick;
    if (flick) this.#act(flick);
    else if (this.tool?.pulling) this.tell(texts.slipped);
    this.cancel();
  }

  /** A view that was dragged aside springs back. */
  cancel() {
    this.tool?.letGo();
    this.#dragged = null;
    this.camera.aside = [0, 0];
    this.onChange();
  }

  /** @param {Action | Flick} action */
  #act(action) {
    if (!this.seat) return;
    this.#actedAt = performance.now();
    const { step, made } = this.seat;
    this.connection.ask({ type: "act", race: this.race, step, made, action });
    this.tell("");
  }

  /** One question at a time, so that a slow line is never behind by more than one. */
  #askAboutTheAim() {
    const { tool, seat } = this;
    this.onChange();
    if (!tool || !seat || this.#awaiting) return;
    const flick = seat.turn?.aid === "path" ? tool.flick : null;
    const pointing = tool.point && { type: "point_at", kind: tool.offer.kind, at: tool.point };
    const question = flick ? { type: "predict", flick } : pointing;
    if (question && JSON.stringify(question) !== this.#asked) {
      this.#asked = JSON.stringify(question);
      this.#awaiting = true;
      this.connection.say({ ...question, race: this.race, step: seat.step });
    } else if (this.#confirmed) {
      this.#confirmed = false;
      if (tool.forecast?.action) this.#act(tool.forecast.action);
    }
  }
}
