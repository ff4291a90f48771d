/** The words round the table: the lap, the cards and the strip of faces. */

import { faceOf, inked, make, part, write } from "kart/dom.js";
import { shown } from "kart/timeline.js";

/** @import { Race, Standing, Timeline } from "kart/types.js" */

export class Panels {
  /**
   * Each driver's place on the strip. It is kept, so that it can glide.
   * @type {Record<string, HTMLLIElement>}
   */
  places = {};
  /** What is on show. It is made again only when it changes. */
  #shown = "";

  /**
   * @param {Pick<Race, "names" | "faces">} drivers
   * @param {Record<string, string>} drawings
   */
  constructor({ names, faces }, drawings) {
    this.names = names;
    for (const [colour, art] of Object.entries(faces)) {
      const face = faceOf(drawings, colour, art);
      this.places[colour] = inked(colour, make("li", {}, face, make("div", {})));
    }
    part("standings").replaceChildren(...Object.values(this.places));
    part("standings").style.setProperty("--drivers", `${Object.keys(this.places).length}`);
  }

  /**
   * @param {Timeline} timeline
   * @param {number} time
   */
  show(timeline, time) {
    write("count", shown(timeline, "count", time));
    const cards = shown(timeline, "cards", time);
    const mover = shown(timeline, "mover", time);
    const standings = shown(timeline, "standings", time);
    const now = JSON.stringify([cards, mover, standings]);
    if (now === this.#shown) return;
    this.#shown = now;
    part("reveal").hidden = !cards.length;
    part("cards").replaceChildren(
      ...cards.map(([colour, card]) => inked(colour, make("li", { className: "card" }, `${card}`))),
    );
    for (const [rank, standing] of standings.entries()) this.#place(standing, rank, mover);
  }

  /**
   * @param {Standing} standing
   * @param {number} rank
   * @param {string | null} mover
   */
  #place({ colour, along, place, card, holding, bonus, gap }, rank, mover) {
    const [name, driver] = this.names[colour];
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
