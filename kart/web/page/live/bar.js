/** At the foot of the table: the question or the moves of a turn, the guest's hand, and the spin. */

import { addressOf, find, inked, make, part, write } from "kart/dom.js";
import { texts, words } from "kart/live/words.js";

/** @import { Driver } from "kart/live/driver.js" */
/** @import { Offer, Offers } from "kart/live/types.js" */

/** So many cards are too many to fit between two buttons. */
const CROWDED = 3;

export class Bar {
  /** Its buttons are made again only when they change, or a tap could fall between two. */
  #shown = "";
  #spin = find("spin", HTMLInputElement);

  /**
   * @param {Driver} driver
   * @param {Record<string, string>} drawings
   */
  constructor(driver, drawings) {
    this.driver = driver;
    this.drawings = drawings;
    this.#spin.oninput = () => {
      if (driver.tool) driver.tool.spin = this.#spin.valueAsNumber / Number(this.#spin.max);
      driver.onChange();
    };
  }

  /** @param {Offers | null} offers The last that were shown, which may not be on offer now. */
  show(offers) {
    const { seat, tool, connection } = this.driver;
    const deciding = seat !== null && !connection.pending;
    this.#showSpin(deciding);
    const points = seat?.turn?.points;
    const now = JSON.stringify([offers, deciding, points, tool?.offer.name, Boolean(tool?.point)]);
    if (now === this.#shown) return;
    this.#shown = now;
    const bar = part("bar");
    bar.hidden = !offers;
    inked(this.driver.colour, bar);
    const [left, all] = points ?? [0, 0];
    const pips = Array.from({ length: all }, (_, n) =>
      make("i", { className: n < left ? "left" : "" }),
    );
    part("points").replaceChildren(...pips);
    if (!offers) return part("rescue").replaceChildren();
    const chosen = offers.cards.filter(({ action }) => !action);
    part("choices").replaceChildren(
      ...(deciding ? this.#choices(offers) : chosen.map((card) => this.#button(card, false))),
    );
    bar.classList.toggle("asking", deciding && !offers.moves.length);
    // An ability that can't be used now waits in the menu, where it can be read about.
    const usable = offers.abilities.filter(({ action, aiming }) => deciding && (action || aiming));
    const waiting = offers.abilities.filter((each) => !usable.includes(each));
    const hand = [...offers.bonus, ...usable].map((offer) => this.#button(offer, deciding));
    for (const card of hand) card.classList.add("playable");
    const raised = hand.filter((card) => !card.matches(".dim"));
    bar.classList.toggle("crowded", raised.length > 0 && hand.length >= CROWDED);
    part("hand").replaceChildren(...hand);
    part("rescue").replaceChildren(...offers.menu.map((offer) => this.#button(offer, deciding)));
    part("abilities").replaceChildren(
      ...waiting.map(({ label, note, about }) =>
        make("li", {}, make("b", {}, label), make("small", {}, note), make("p", {}, about)),
      ),
    );
  }

  /** @param {boolean} deciding */
  #showSpin(deciding) {
    const { tool } = this.driver;
    const most = Number(this.#spin.max);
    const notch = Math.round((tool?.spin ?? 0) * most);
    part("spinning").hidden = !(deciding && tool?.offer.aiming === "pull");
    this.#spin.valueAsNumber = notch;
    write("spin-words", words.spins[notch + most]);
  }

  /** @param {Offers} offers */
  #choices({ cards, answers, moves, discards }) {
    const { driver } = this;
    const { tool, usual } = driver;
    // A tool that no button was pressed for, as on the roof, goes by its own name.
    const label = tool && tool.offer.name === usual?.name ? tool.offer.label : texts.go;
    const go = this.#plain("confirm", label, tool?.offer.note, () => driver.confirm());
    go.className = tool?.point ? "lit" : "dim";
    if (tool && tool.offer.name !== usual?.name) {
      const cancel = this.#plain("cancel", texts.cancel, "", () => driver.equip(usual));
      return tool.offer.aiming === "pull" ? [cancel] : [cancel, go];
    }
    if (tool && tool.offer.aiming !== "pull") return [go, ...this.#buttons(moves.slice(2))];
    // A flick needs no button, since a turn starts with its tool in hand.
    const others = moves.filter(
      (move) => move.name !== usual?.name && (move.action || move.aiming),
    );
    return this.#buttons([...cards, ...answers, ...others, ...discards]);
  }

  /** @param {Offer[]} offers */
  #buttons(offers) {
    return offers.map((offer) => this.#button(offer, true));
  }

  /**
   * One that is not on offer can still be pressed, and then says what it is for.
   * @param {Offer} offer
   * @param {boolean} deciding
   */
  #button(offer, deciding) {
    const { name, kind, label, note, art, action, aiming } = offer;
    const { tool } = this.driver;
    const onOffer = deciding && Boolean(action || aiming);
    const button = this.#plain(name, label, onOffer || !art ? note : "", () =>
      this.driver.choose(offer),
    );
    if (art) button.prepend(make("img", { src: addressOf(this.drawings[art]), alt: "" }));
    if (art) button.classList.add("playable", "pictured");
    const ability = this.drawings[`abilities/${kind}`];
    if (ability) button.style.setProperty("--ability", `url("${addressOf(ability)}")`);
    button.classList.toggle("dim", !onOffer);
    button.classList.toggle("lit", onOffer && name === (tool?.offer.name ?? "end_turn"));
    button.classList.toggle("card", kind.endsWith("_card"));
    button.classList.toggle("lost", kind === "discard_card");
    return button;
  }

  /**
   * @param {string} name
   * @param {string} label
   * @param {string | undefined} note
   * @param {() => void} onclick
   */
  #plain(name, label, note, onclick) {
    const below = note ? [make("small", {}, note)] : [];
    return make("button", { type: "button", name, onclick }, make("span", {}, label), ...below);
  }
}
