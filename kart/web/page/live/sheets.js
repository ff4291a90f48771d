/** What covers the race: the lobby, the results and the menu; and the news of the party. */

import { addressOf, faceOf, find, inked, make, part, press, write } from "kart/dom.js";
import { Lobby } from "kart/live/lobby.js";
import { remember } from "kart/live/memory.js";
import { LANGUAGES, language } from "kart/live/words.js";

/** @import { LogLine } from "kart/types.js" */
/** @import { Connection } from "kart/live/connection.js" */
/** @import { Ranking, Room, RulesPage } from "kart/live/types.js" */

const MOST_LINES = 200;
const ON_THE_PODIUM = 3;
const OPEN_THE_MENU = ["open-menu", "lobby-menu", "results-menu"];

export class Sheets {
  /** @type {Record<string, string>} */
  #drawings = {};
  /** @type {Room | undefined} */
  #room;
  #lobby;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#lobby = new Lobby(
      connection,
      (colour) => this.#face(colour),
      () => this.#room && this.showRoom(this.#room),
    );
    const leave = () => connection.say({ type: "leave_seat" });
    const clicks = {
      leave,
      "give-up": leave,
      again: () => connection.say({ type: "race_again" }),
      remedy: () => this.#room?.button && connection.say(this.#room.button.message),
      join: () => this.#lobby.open(true),
    };
    for (const [id, action] of Object.entries(clicks)) part(id).addEventListener("click", action);
    for (const id of [...OPEN_THE_MENU, "close-menu", "rescue", "leave"]) {
      part(id).addEventListener("click", () => {
        part("menu").hidden = !OPEN_THE_MENU.includes(id);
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
  }

  /** @param {RulesPage[]} rules */
  showRules(rules) {
    const pages = rules.map(([title, passages]) => {
      const rows = passages.map(([art, heading, text]) => {
        const picture = make("img", { src: addressOf(this.#drawings[art]), alt: "" });
        return make(
          "li",
          {},
          picture,
          make("div", {}, make("b", {}, heading), make("p", {}, text)),
        );
      });
      return make("details", {}, make("summary", {}, title), make("ul", {}, ...rows));
    });
    part("rules").replaceChildren(...pages);
  }

  /** @param {Room} room */
  showRoom(room) {
    this.#room = room;
    const { own, started, rematch } = room;
    this.#lobby.show(room);
    part("leave").hidden = !(own && started);
    part("abilities").hidden = !own;
    part("happenings").hidden = !started;
    Object.assign(part("again"), { hidden: rematch === null, disabled: rematch });
    press(part("again"), Boolean(rematch));
    part("next").replaceChildren(room.next);
    this.#showTheParty();
  }

  /** @param {Ranking[] | null} outcome */
  showResults(outcome) {
    part("results").hidden = !outcome;
    const tables = (outcome ?? []).flatMap(({ title, rows }) => {
      const steps = rows
        .slice(0, ON_THE_PODIUM)
        .map(([colour], index) =>
          make("div", {}, this.#face(colour), make("b", {}, `${index + 1}`)),
        );
      const listed = rows.map(([colour, driver, result, story], index) => {
        const name = make("b", { dir: "auto" }, driver);
        const who = make("span", {}, `${index + 1} · `, name, make("small", {}, story));
        return make("li", {}, this.#face(colour), who, make("b", {}, result));
      });
      return [
        make("h2", { className: "paper" }, title),
        make("div", { className: "podium", ariaHidden: "true" }, ...steps),
        make("ol", { className: "paper" }, ...listed),
      ];
    });
    part("tables").replaceChildren(...tables);
    part("tables").classList.toggle("won", Boolean(outcome?.some(({ won }) => won)));
    this.#showTheParty();
  }

  /** @param {LogLine[]} lines */
  addToTheLog(lines) {
    const log = part("happened");
    for (const [, colour, text] of lines) log.prepend(inked(colour, make("li", {}, text)));
    while (log.children.length > MOST_LINES) log.lastChild?.remove();
  }

  /** Its lines and its button go wherever the guest is looking. */
  #showTheParty() {
    if (!this.#room) return;
    const { own, started, seats, warning, notice, button } = this.#room;
    const joining = !part("lobby").hidden;
    const mayJoin = !own && !joining && seats.some(({ free }) => free);
    const sheet = part("results").hidden ? "over-the-table" : "in-the-results";
    const place = part(joining ? "in-the-lobby" : sheet);
    if (part("party").parentNode !== place) place.append(part("party"));
    part("party").hidden = (joining && started) || !(warning || notice || button);
    write("warning", warning);
    write("notice", notice);
    write("remedy", button?.label ?? "");
    part("remedy").hidden = !button;
    part("join").hidden = !mayJoin;
  }

  /** @param {string} colour */
  #face(colour) {
    return faceOf(this.#drawings, colour, this.#room?.faces[colour] ?? `karts/${colour}`);
  }
}
