/** The words round the table: the lap, the caption, the cards, the standings and the log. */

import { addressOf, inked, make, part } from "kart/dom.js";
import { begun, shown } from "kart/timeline.js";

/** @import { Race, Shown, Standing } from "kart/types.js" */

/** Older lines of the log come back as the race is wound back. */
const MOST_LINES = 200;

export class Panels {
  /** @type {Map<keyof Shown, unknown>} */
  #last = new Map();
  #lines = 0;

  /**
   * @param {Pick<Race, "timeline" | "names" | "looks">} race
   * @param {(action: number) => void} goTo For a click on a line of the log.
   */
  constructor(race, goTo) {
    this.race = race;
    this.goTo = goTo;
  }

  /** @param {number} time */
  show(time) {
    this.#follow("count", time, (text) => part("count").replaceChildren(text));
    this.#follow("caption", time, (text) => part("caption").replaceChildren(text));
    this.#follow("cards", time, (cards) => {
      part("reveal").hidden = !cards.length;
      part("cards").replaceChildren(
        ...cards.map(([colour, card]) =>
          inked(colour, make("li", { className: "card" }, `${card}`)),
        ),
      );
    });
    const rank = () => {
      const [, mover] = shown(this.race.timeline, "mover", time);
      const [, standings] = shown(this.race.timeline, "standings", time);
      part("standings").replaceChildren(...standings.map((each) => this.#row(each, mover)));
    };
    this.#follow("standings", time, rank);
    this.#follow("mover", time, rank);
    this.#showLog(begun(this.race.timeline.log, time));
  }

  /**
   * @template {keyof Shown} Name
   * @param {Name} name
   * @param {number} time
   * @param {(value: Shown[Name]) => void} onChange
   */
  #follow(name, time, onChange) {
    const [, value] = shown(this.race.timeline, name, time);
    if (value !== this.#last.get(name)) onChange(value);
    this.#last.set(name, value);
  }

  /**
   * @param {Standing} standing
   * @param {string | null} mover
   */
  #row({ colour, place, card, holding, bonus, gap }, mover) {
    const [name, driver] = this.race.names[colour];
    const pattern = addressOf(this.race.looks.drawings[`patterns/${colour}`]);
    const row = make(
      "li",
      { className: colour === mover ? "moving" : "" },
      make("span", { className: "place" }, `${place ?? ""}`),
      make("img", { className: "pattern", src: pattern, alt: "" }),
      make("span", { className: card === null ? "card none" : "card" }, card ?? ""),
      make("bdi", { className: "name", title: name }, name, make("span", {}, driver)),
      make("span", { className: "holding" }, holding),
      make("span", { className: "bonus" }, ...Array.from({ length: bonus }, () => make("i", {}))),
      make("span", { className: "gap" }, gap),
    );
    return inked(colour, row);
  }

  /**
   * Newest first.
   * @param {number} lines
   */
  #showLog(lines) {
    const log = part("log");
    if (lines < this.#lines) {
      log.replaceChildren();
      this.#lines = 0;
    }
    const fresh = this.race.timeline.log.slice(Math.max(this.#lines, lines - MOST_LINES), lines);
    for (const [, colour, text, action] of fresh) {
      log.prepend(inked(colour, make("button", { onclick: () => this.goTo(action) }, text)));
    }
    while (log.children.length > MOST_LINES) log.lastChild?.remove();
    this.#lines = lines;
  }
}
