/** The table of a race under way, with what the guest is aiming. */

import { part, penOf } from "kart/dom.js";
import { Table } from "kart/table.js";

/** @import { Figure } from "kart/types.js" */
/** @import { Driver } from "kart/live/driver.js" */
/** @import { Playback } from "kart/live/playback.js" */

/** Pixels a millimetre at which the drawings are made, so that zooming needs no new ones. */
const DETAIL = 0.65;

export class Stage extends Table {
  /** Call it whenever the size of the canvas or of its free part has changed. */
  fit() {
    this.fitTheCanvas();
    this.keepClearOfTheControls();
    this.sprites.fit(this.density * Math.max(DETAIL, this.camera.whole().scale));
  }

  /** A full hand or a notice of the party makes them taller. */
  keepClearOfTheControls() {
    const [table, party, aids] = ["table", "over-the-table", "aids"].map((id) =>
      part(id).getBoundingClientRect(),
    );
    const beneath = aids.left < table.right;
    if (beneath && party.height) table.height = Math.min(table.bottom, party.top) - table.top;
    this.camera.useRoom(table);
    this.camera.covered = beneath ? innerHeight - aids.top : 0;
  }

  /**
   * The whole table as it is laid, for the lobby.
   * @param {HTMLCanvasElement} canvas
   */
  portray(canvas) {
    const [left, top, right, bottom] = this.looks.pictured;
    const scale = Math.min(canvas.width / (right - left), canvas.height / (bottom - top));
    const pen = penOf(canvas);
    pen.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);
    pen.translate(-(left + right) / 2, -(top + bottom) / 2);
    this.drawRoom(pen);
    this.sprites.draw(pen, [...this.looks.fixed, ...(this.looks.laid ?? [])]);
  }

  /**
   * @param {Playback} playback
   * @param {Record<string, Figure>} figures
   * @param {Driver} driver
   */
  draw({ timeline, time }, figures, { seat, tool }) {
    const { pen, marks } = this;
    pen.setTransform(this.matrix);
    this.drawRoom(pen);
    this.drawFigures(this.looks.fixed);
    marks.ofTheRace(timeline, time, figures);
    const turn = seat?.turn;
    if (turn && tool) marks.paint(turn.edges);
    this.drawFigures(Object.values(figures));
    if (!turn) return;
    tool?.draw(marks, turn);
    const foreseen = tool?.offer.aiming === "turn" ? [] : (tool?.forecast?.marks ?? []);
    for (const mark of [...turn.marks, ...(turn.hint?.marks ?? []), ...foreseen]) {
      if ("art" in mark) this.drawFigures([mark]);
      else marks.paint([mark]);
    }
  }
}
