/** The words round the table: the lap, the caption, the cards and the strip of faces. */

import { faceOf, inked, make, part } from "kart/dom.js";
import { shown } from "kart/timeline.js";

/** @import { Race, Shown, Standing } from "kart/types.js" */

export class Panels {
  /** @type {Map<keyof Shown, unknown>} */
  #last = new Map();

  /**
   * Each driver's place on the strip. It is kept, so that it can glide.
   * @type {Record<string, HTMLLIElement>}
   */
  places = {};

  /** @param {Pick<Race, "timeline" | "names" | "faces" | "looks">} race */
  constructor(race) {
    this.race = race;
    for (const [colour, art] of Object.entries(race.faces)) {
      const face = faceOf(race.looks.drawings, colour, art);
      this.places[colour] = inked(colour, make("li", {}, face, make("div", {})));
    }
    part("standings").replaceChildren(...Object.values(this.places));
    part("standings").style.setProperty("--drivers", `${Object.keys(this.places).length}`);
  }

  /** @param {number} time */
  show(time) {
    this.#follow("caption", time, (text) => part("caption").replaceChildren(text));
    this.showAllButTheCaption(time);
  }

  /** @param {number} time */
  showAllButTheCaption(time) {
    this.#follow("count", time, (text) => part("count").replaceChildren(text));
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
      for (const [rank, standing] of standings.entries()) this.#place(standing, rank, mover);
    };
    this.#follow("standings", time, rank);
    this.#follow("mover", time, rank);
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
   * @param {number} rank
   * @param {string | null} mover
   */
  #place({ colour, along, place, card, holding, bonus, gap }, rank, mover) {
    const [name, driver] = this.race.names[colour];
    const item = this.places[colour];
    item.classList.toggle("moving", colour === mover);
    item.style.setProperty("--rank", `${rank}`);
    item.style.setProperty("--along", `${along}`);
    const about = make(
      "p",
      { className: "about" },
      make("span", { className: "name" }, make("bdi", {}, name), driver),
      make("span", {}, holding),
      make("span", { className: "bonus" }, ...Array.from({ length: bonus }, () => make("i", {}))),
      make("span", {}, gap),
    );
    item.children[1].replaceChildren(
      make("span", { className: rank ? "place" : "place first" }, place),
      make("span", { className: "chip", hidden: card === null }, card ?? ""),
      about,
    );
  }
}
