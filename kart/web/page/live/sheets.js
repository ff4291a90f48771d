/** What covers the race: the lobby, the results and the menu. */

import { addressOf, find, inked, make, part, press } from "kart/dom.js";
import { recall, remember } from "kart/live/memory.js";
import { LANGUAGES, language, texts, words } from "kart/live/words.js";

/** @import { LogLine } from "kart/types.js" */
/** @import { Connection } from "kart/live/connection.js" */
/** @import { Ranking, Room } from "kart/live/types.js" */

const MOST_LINES = 200;

export class Sheets {
  /** @type {Record<string, string>} */
  #drawings = {};
  /** @type {Room | undefined} */
  #room;
  #name = find("name", HTMLInputElement);
  #justWatching = false;

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
    this.#name.value = recall("name") ?? "";
    this.#name.placeholder = texts.name;
    this.#name.onchange = () =>
      this.#room?.own && !this.#room.started && this.#take(this.#room.own);
    const clicks = {
      leave: () => connection.say({ type: "leave_seat" }),
      again: () => connection.say({ type: "race_again" }),
      watch: () => this.#watch(true),
      join: () => this.#watch(false),
    };
    for (const [id, action] of Object.entries(clicks)) part(id).addEventListener("click", action);
    for (const id of ["open-menu", "lobby-menu", "close-menu", "rescue", "join"]) {
      part(id).addEventListener("click", () => {
        part("menu").hidden = !["open-menu", "lobby-menu"].includes(id);
      });
    }
    const choice = find("language", HTMLSelectElement);
    for (const [value, each] of Object.entries(LANGUAGES)) {
      choice.append(make("option", { value, selected: value === language }, each.language));
    }
    choice.onchange = () => {
      remember("language", choice.value);
      location.reload();
    };
  }

  /** @param {Record<string, string>} drawings */
  illustrate(drawings) {
    this.#drawings = drawings;
    const pages = words.rules.map(([title, passages]) => {
      const rows = passages.map(([art, heading, text]) =>
        this.#row("li", art, make("div", {}, make("b", {}, heading), make("p", {}, text))),
      );
      return make("details", {}, make("summary", {}, title), make("ul", {}, ...rows));
    });
    part("rules").replaceChildren(...pages);
  }

  /** @param {Room} room */
  showRoom(room) {
    if (room.started && this.#room?.own && !room.own) part("refusal").replaceChildren(texts.freed);
    this.#room = room;
    const { own, started, seats, names, rematch } = room;
    const mayJoin = !own && seats.some(({ free }) => free);
    part("lobby").hidden = started && (!mayJoin || this.#justWatching);
    part("track").replaceChildren(`${room.title} · ${room.length}`);
    part("welcome").replaceChildren(texts[own ? "seated" : mayJoin ? "choose" : "watching"]);
    this.#name.hidden = !(own || mayJoin);
    part("leave").hidden = !own;
    part("watch").hidden = !started;
    part("join").hidden = !(started && mayJoin);
    part("happenings").hidden = !started;
    part("again").hidden = rematch !== false;
    part("next").replaceChildren(rematch === false ? "" : texts[rematch ? "asked" : "next"]);
    const rows = seats.map(({ colour, free, whereabouts, abilities }) => {
      const who = make("span", {}, make("bdi", {}, names[colour][0]), make("small", {}, abilities));
      const row = this.#row("button", `karts/${colour}`, who, make("small", {}, whereabouts));
      press(row, colour === own);
      const onclick = () => this.#take(colour);
      return inked(
        colour,
        Object.assign(row, { name: `take:${colour}`, disabled: !free, onclick }),
      );
    });
    // A row that is replaced under a finger would lose its tap.
    const list = part("seats");
    for (const [index, row] of rows.entries()) {
      const old = list.children[index];
      if (!old) list.append(row);
      else if (!old.isEqualNode(row)) old.replaceWith(row);
    }
    while (list.children.length > rows.length) list.lastChild?.remove();
  }

  /** @param {Ranking[] | null} outcome */
  showResults(outcome) {
    part("results").hidden = !outcome;
    const tables = (outcome ?? []).flatMap(({ title, rows }) => {
      const listed = rows.map(([colour, result, story], index) => {
        const name = make("b", { dir: "auto" }, this.#room?.names[colour].join("") ?? "");
        const who = make("span", {}, `${index + 1} · `, name, make("small", {}, story));
        return this.#row("li", `karts/${colour}`, who, make("b", {}, result));
      });
      return [make("h2", {}, title), make("ol", {}, ...listed)];
    });
    part("tables").replaceChildren(...tables);
  }

  /** @param {LogLine[]} lines */
  addToTheLog(lines) {
    const log = part("happened");
    for (const [, colour, text] of lines) log.prepend(inked(colour, make("li", {}, text)));
    while (log.children.length > MOST_LINES) log.lastChild?.remove();
  }

  /** @param {string} colour */
  #take(colour) {
    // A tap on a kart also ends the typing, and must not be lost behind the change of name.
    this.connection.pending = null;
    this.connection.ask({ type: "take_seat", colour, name: remember("name", this.#name.value) });
  }

  /** @param {boolean} justWatching */
  #watch(justWatching) {
    this.#justWatching = justWatching;
    if (this.#room) this.showRoom(this.#room);
  }

  /**
   * @template {"li" | "button"} Tag
   * @param {Tag} tag
   * @param {string} art
   * @param {Node[]} rest
   */
  #row(tag, art, ...rest) {
    return make(tag, {}, make("img", { src: addressOf(this.#drawings[art]), alt: "" }), ...rest);
  }
}
