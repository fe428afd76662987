// The map on the screen. The canvas covers only the pixels in view, so a large map of large tiles costs no more.

import { around, cornersOf, element, input, overlap, penOf, polygon, reset, trace } from "./dom.js";
import { onCanvas } from "./tiles.js";
import { Viewport } from "./viewport.js";
/** @import { Point, Rect, Tile } from "../types.js" */
/** @import { Board } from "./board.js" */
/** @import { Bitmap, Tiles } from "./tiles.js" */

/** No more is drawn again for one picture on the screen, so that an animation never holds a stroke up. */
const TILES_AT_ONCE = 2000;
/** At least this much of a map's width and height is in view when it opens. */
const SHARE_IN_VIEW = 0.85;

export class Stage {
  viewport = new Viewport("stage");
  pen = penOf(element("map"));
  /**
   * The pixels on the canvas.
   * @type {Rect}
   */
  view = [0, 0, 0, 0];
  /** The canvas's pixels for each of the art's. */
  shrink = 1;
  /** How many bands of the view show what is out of date, and the first of them. */
  staleBands = 0;
  nextBand = 0;
  /** Called when other tiles are in view. */
  onDrawn = () => {};

  /**
   * @param {Tiles} tiles
   * @param {Board} board
   */
  constructor(tiles, board) {
    this.tiles = tiles;
    this.board = board;
    this.viewport.onMove = () => this.follow();
  }

  /**
   * The pixels of a map of some size.
   * @param {number} width
   * @param {number} height
   */
  boundsFor(width, height) {
    return this.tiles.boundsOf([0, 0, width + this.tiles.extra, height + this.tiles.extra]);
  }

  /**
   * The scale to open a map at. Zoom goes in large steps, so a little scrolling is better than the next smaller one.
   * @param {number} width
   * @param {number} height
   */
  scaleFor(width, height) {
    const [, , across, down] = this.boundsFor(width, height);
    return this.viewport.scaleFor(across * SHARE_IN_VIEW, down * SHARE_IN_VIEW);
  }

  /**
   * The size of a map that fills the stage while a shape on it is as large as it can be.
   * @param {Point} shape
   * @returns {Point}
   */
  roomAround([across, down]) {
    const { box } = this.viewport;
    const scale = this.scaleFor(across, down);
    const [, , ...least] = this.boundsFor(across, down);
    const room = [box.offsetWidth, box.offsetHeight].map((length, axis) => Math.max(length / scale, least[axis]));
    /** @type {(width: number, height: number) => boolean} */
    const fits = (width, height) =>
      Math.max(width, height) <= 128 &&
      this.boundsFor(width, height)
        .slice(2)
        .every((length, axis) => length <= room[axis]);
    let [width, height] = [across, down];
    while (fits(width + 1, height + 1)) [width, height] = [width + 1, height + 1];
    while (fits(width + 1, height)) width++;
    while (fits(width, height + 1)) height++;
    return [width, height];
  }

  /** Draws everything anew. */
  layOut() {
    const {
      tiles,
      board: {
        cells: { width, height },
      },
    } = this;
    const lines = [];
    for (let x = 0; x <= width; x++) lines.push(tiles.outlineOf([x, 0, 0, height]).slice(1, 3));
    for (let y = 0; y <= height; y++) lines.push(tiles.outlineOf([0, y, width, 0]).slice(0, 2));
    trace("lines", lines.map((line) => `M${line.join("L")}`).join(""));
    trace("cells", polygon(tiles.outlineOf([0, 0, width, height])));
    this.view = [0, 0, 0, 0];
    this.viewport.layOut(this.boundsFor(width, height));
  }

  /** Moves the canvas to where the map is scrolled. It reaches a little past the view, to which scrolling comes first. */
  follow() {
    const { viewport } = this;
    const [x, y, width, height] = viewport.visible();
    const [shrink, spare] = [Math.min(viewport.zoom, 1), 64 / viewport.scale];
    const isCovered = `${overlap(this.view, [x, y, width, height])}` === `${[x, y, width, height]}`;
    if (!isCovered || shrink !== this.shrink) {
      this.view = overlap(viewport.bounds, [x - spare, y - spare, width + 2 * spare, height + 2 * spare]);
      this.shrink = shrink;
      reset(this.pen, Math.round(this.view[2] * shrink), Math.round(this.view[3] * shrink));
      this.board.dirty.clear();
      this.draw(this.view);
      this.showMarks();
    }
    viewport.place(this.pen.canvas, this.view);
  }

  /** Draws what was painted since the last time. */
  refresh() {
    const { dirty } = this.board;
    if (!dirty.size) return;
    for (const [row, [first, last]] of dirty) this.draw(this.tiles.boundsOf([first - 1, row - 1, last - first + 3, 3]));
    dirty.clear();
    this.showMarks();
  }

  showMarks() {
    /** @type {string[]} */
    const shapes = [];
    // Below 1× the shapes would be too many to trace at each stroke, and too small to read.
    if (input("collision").checked && !element("collision-chip").hidden && this.shrink === 1) {
      this.eachTile(this.view, (_, tile, [left, top]) => {
        for (const shape of tile.shapes ?? []) shapes.push(polygon(shape.map(([x, y]) => [left + x, top + y])));
      });
    }
    trace("shapes", shapes.join(""));
    this.onDrawn();
  }

  get bands() {
    const { across, down } = this.tiles.pack.grid;
    const cell = Math.abs(across[0] * down[1] - across[1] * down[0]);
    return Math.ceil((this.view[2] * this.view[3]) / cell / TILES_AT_ONCE);
  }

  /** Says that the tiles look different now. `catchUp` draws them. */
  outdate() {
    this.staleBands = this.bands;
  }

  /** Draws one more band of what is out of date. */
  catchUp() {
    if (!this.staleBands) return;
    const {
      bands,
      view: [x, y, width, height],
    } = this;
    this.draw([x, y + ((this.nextBand++ % bands) * height) / bands, width, height / bands]);
    this.staleBands--;
  }

  /**
   * Visits the tiles that reach into some pixels, in the order in which they are drawn.
   * @param {Rect} area
   * @param {(sheet: number, tile: Tile, place: Rect) => void} visit
   */
  eachTile([x, y, width, height], visit) {
    const { tiles, board } = this;
    /** @type {Rect} */
    const whole = [0, 0, board.cells.width + tiles.extra, board.cells.height + tiles.extra];
    for (const layer of tiles.pack.layers) {
      if (!layer.floor && !layer.terrains.some((terrain) => board.cells.layers.has(board.terrains[terrain].id)))
        continue;
      const [sheet, digits] = [tiles.pack.sheets[layer.sheet], board.digits(layer)];
      const [[across, down], [offsetX, offsetY]] = [sheet.tile, sheet.offset];
      const reach = cornersOf([x - offsetX - across, y - offsetY - down, width + across, height + down]);
      const [left, top, columns, rows] = overlap(whole, around(reach.map((pixel) => tiles.spotOf(pixel))));
      for (let row = top; row < top + rows; row++) {
        for (let column = left; column < left + columns; column++) {
          const place = tiles.placeOf(sheet, column, row);
          if (place[0] >= x + width || place[1] >= y + height || place[0] + across <= x || place[1] + down <= y)
            continue;
          const tile = tiles.tileAt(layer, digits, column, row);
          if (tile) visit(layer.sheet, tile, place);
        }
      }
    }
  }

  /**
   * @param {Rect} area
   * @param {(Bitmap | undefined)[]} bitmaps Stand-ins for the sheets.
   */
  draw(area, pen = this.pen, view = this.view, shrink = this.shrink, bitmaps = this.tiles.bitmaps) {
    const inView = overlap(area, view);
    if (!inView[2] || !inView[3]) return;
    const clip = onCanvas(inView, view, shrink);
    pen.save();
    pen.beginPath();
    pen.rect(...clip);
    pen.clip();
    pen.clearRect(...clip);
    this.eachTile(inView, (sheet, tile, place) => {
      if (bitmaps[sheet]) this.tiles.draw(pen, sheet, tile, onCanvas(place, view, shrink), bitmaps[sheet]);
    });
    pen.restore();
  }
}
