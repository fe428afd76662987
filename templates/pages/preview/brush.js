// The tool that paints terrain on the map's cells.

import { polygon } from "./dom.js";
/** @import { Point, Terrain } from "../types.js" */
/** @import { Tool } from "./gestures.js" */
/** @import { Painter } from "./painter.js" */

/** @implements {Tool} */
export class Brush {
  /**
   * The terrain that the stroke under way takes off, if it erases.
   * @type {Terrain | null}
   */
  erased = null;
  /** What the explorer was last shown, so that it is left alone while the pointer stays there. */
  inspected = "";

  /**
   * @param {Painter} painter
   * @param {() => boolean} erases Whether the user has chosen to erase.
   */
  constructor(painter, erases) {
    this.painter = painter;
    this.stage = painter.stage;
    this.erases = erases;
  }

  /** @type {Tool["spotAt"]} */
  spotAt(pixel) {
    const { tiles } = this.stage;
    const [x, y] = tiles.spotOf(pixel);
    return [Math.floor(x - tiles.extra / 2), Math.floor(y - tiles.extra / 2)];
  }

  /** @type {Tool["outlineOf"]} */
  outlineOf([x, y]) {
    return this.stage.board.contains(x, y) ? polygon(this.stage.tiles.outlineOf([x, y, 1, 1])) : "";
  }

  /** @type {Tool["begin"]} */
  begin([x, y], intent) {
    const { board } = this.stage;
    const [top, { terrain }] = [board.topAt(x, y), this.painter];
    this.erased =
      intent === "erase" || this.erases() || (intent === "flip" && top === terrain) ? (top ?? terrain) : null;
    board.begin();
  }

  /** @type {Tool["touch"]} */
  touch(cells) {
    const { board } = this.stage;
    for (const [x, y] of cells.filter((cell) => board.contains(...cell))) {
      if (this.erased) board.erase(this.erased, x, y);
      else board.paint(this.painter.terrain, x, y);
    }
    this.inspected = "";
    this.stage.refresh();
  }

  /** @type {Tool["end"]} */
  end(isKept) {
    const { board } = this.stage;
    if (isKept) return this.painter.remember();
    board.cells = board.before;
    this.painter.redraw();
  }

  /** @type {Tool["point"]} */
  point(cell, pixel) {
    const { tiles, board } = this.stage;
    // On a dual grid the tile under the pointer is not the cell under it.
    const at = /** @type {Point} */ (pixel ? tiles.spotOf(pixel).map(Math.floor) : cell);
    if (`${at}` === this.inspected) return;
    const layer = tiles.pack.layers.findLast((other) => tiles.tileAt(other, board.digits(other), ...at));
    const { explorer } = this.painter;
    // A pointer on its way to the explorer crosses empty cells, which must not replace what it came to see.
    if (!layer && pixel && `${explorer.at}` !== `${at}`) return;
    this.inspected = `${at}`;
    explorer.inspect(layer ?? explorer.layer, board.digits(layer ?? explorer.layer), at);
  }
}
