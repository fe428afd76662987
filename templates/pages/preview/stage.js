// The map on the screen. The canvas covers only the tiles in view, so a large map of large tiles costs no more.

import { element, penOf, reset, write } from "./dom.js";
import { variantAt } from "./tiles.js";
/** @import { Board, Grid } from "./board.js" */
/** @import { Rect } from "./data.js" */
/** @import { Tiles } from "./tiles.js" */

/** In the screen's own pixels for each of the art's, so that all come out the same size. */
const ZOOMS = [256, 64, 32, 16, 12, 8, 6, 4, 3, 2].map((part) => 1 / part).concat(1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32);
/** An animation redraws no more than this for one picture on the screen, so that it never holds a stroke up. */
const TILES_AT_ONCE = 2000;

export class Stage {
  box = element("stage");
  pen = penOf(element("map"));
  /** A place in ZOOMS. */
  level = 0;
  isFitted = true;
  /** A tile's size on the page, and on the canvas. */
  pitch = [1, 1];
  drawn = [1, 1];
  /** The first column and row of tiles on the canvas, and the ones past its last. */
  view = [0, 0, 0, 0];
  /** @type {Grid | undefined} */
  laidOut;
  /** How many rows in view still show an earlier frame, and the first of them. */
  staleRows = 0;
  nextRow = 0;

  /**
   * @param {Tiles} tiles
   * @param {Board} board
   */
  constructor(tiles, board) {
    this.tiles = tiles;
    this.board = board;
  }

  /** The columns and rows of tiles. */
  get extent() {
    return [this.board.grid.width + this.tiles.extra, this.board.grid.height + this.tiles.extra];
  }

  /**
   * A tile's size on the screen.
   * @param {number} zoom
   */
  sizeAt(zoom) {
    return this.tiles.pack.tile.map((side) => Math.ceil(side * zoom));
  }

  /**
   * How many tiles can be seen whole, across and down.
   * @param {number} zoom
   */
  roomAt(zoom) {
    const { width, height } = this.box.getBoundingClientRect();
    return this.sizeAt(zoom).map((side, axis) => Math.floor(([width, height][axis] * devicePixelRatio) / side));
  }

  /**
   * The highest level at which so many tiles can be seen.
   * @param {number[]} counts
   */
  levelFor(counts) {
    return Math.max(0, ZOOMS.findLastIndex((zoom) => this.roomAt(zoom).every((room, axis) => room >= counts[axis])));
  }

  /**
   * The size of a map that fills the stage while a shape on it, and a cell around that, is as large as it can be.
   * @param {number[]} shape
   */
  roomAround(shape) {
    const { extra } = this.tiles;
    const room = this.roomAt(ZOOMS[this.levelFor(shape.map((cells) => cells + extra + 2))]);
    return room.map((count, axis) => Math.max(shape[axis], Math.min(count - extra, 128)));
  }

  layOut() {
    const { extent, tiles } = this;
    const fits = this.levelFor(extent);
    const most = ZOOMS.findLastIndex((zoom) => Math.max(...this.sizeAt(zoom)) <= 4096);
    this.level = Math.max(0, this.isFitted ? fits : Math.min(Math.max(this.level, fits - 2), most));
    const zoom = ZOOMS[this.level];
    this.pitch = this.sizeAt(zoom).map((side) => side / devicePixelRatio);
    this.drawn = this.sizeAt(Math.min(zoom, 1));
    this.laidOut = this.board.grid;
    write("fit", zoom < 1 ? `1/${Math.round(1 / zoom)}×` : `${zoom}×`);

    const [across, down] = this.pitch;
    element("world").style.cssText =
      `--across:${across}px;--down:${down}px;width:${across * extent[0]}px;height:${down * extent[1]}px`;
    this.place("cells", [tiles.extra / 2, tiles.extra / 2, this.laidOut.width, this.laidOut.height]);
    this.view = [];
    this.follow();
  }

  /**
   * @param {string} id
   * @param {Rect} rect In tiles.
   */
  place(id, rect) {
    const [left, top, width, height] = rect.map((length, axis) => `${length * this.pitch[axis % 2]}px`);
    Object.assign(element(id).style, { left, top, width, height });
  }

  /** Moves the canvas to where the map is scrolled. */
  follow() {
    const { box, extent, pitch, drawn } = this;
    const starts = [box.scrollLeft, box.scrollTop].map((offset, axis) =>
      Math.max(0, Math.floor(offset / pitch[axis]) - 1));
    const ends = [box.offsetWidth, box.offsetHeight].map((length, axis) =>
      Math.min(extent[axis], starts[axis] + Math.ceil(length / pitch[axis]) + 3));
    if (`${starts},${ends}` === `${this.view}`) return;
    const [columns, rows] = [ends[0] - starts[0], ends[1] - starts[1]];
    this.view = [...starts, ...ends];
    this.place("map", [starts[0], starts[1], columns, rows]);
    reset(this.pen, columns * drawn[0], rows * drawn[1]);
    this.board.dirty.clear();
    this.draw(this.view);
  }

  /**
   * Keeps a point of the window over the same spot of the map.
   * @param {number} steps 0 fits the map.
   * @param {{ clientX: number, clientY: number }} [point]
   */
  zoom(steps, point) {
    const { x, y, width, height } = this.box.getBoundingClientRect();
    const pivot = point ?? { clientX: x + width / 2, clientY: y + height / 2 };
    const before = this.spotAt(pivot);
    this.isFitted = !steps;
    this.level += steps;
    this.layOut();
    const after = this.spotAt(pivot);
    this.box.scrollBy((before[0] - after[0]) * this.pitch[0], (before[1] - after[1]) * this.pitch[1]);
    this.follow();
  }

  /**
   * In cells, with fractions.
   * @param {{ clientX: number, clientY: number }} point
   */
  spotAt({ clientX, clientY }) {
    const { x, y } = element("cells").getBoundingClientRect();
    return [(clientX - x) / this.pitch[0], (clientY - y) / this.pitch[1]];
  }

  /** Draws what was painted since the last time. */
  refresh() {
    const { grid, dirty } = this.board;
    if (grid !== this.laidOut) return this.layOut();
    /** @type {Map<number, number[]>} */
    const spans = new Map();
    for (const index of dirty) {
      const [x, y] = [index % grid.width, Math.floor(index / grid.width)];
      for (const row of [y - 1, y, y + 1]) {
        const [first, last] = spans.get(row) ?? [x, x];
        spans.set(row, [Math.min(first, x), Math.max(last, x)]);
      }
    }
    dirty.clear();
    for (const [row, [first, last]] of spans) this.draw([first - 1, row, last + 2, row + 1]);
  }

  /** @param {number} ms The time to show the animations at. */
  play(ms) {
    const [left, top, right, bottom] = this.view;
    if (this.tiles.seek(ms)) this.staleRows = bottom - top;
    for (let budget = TILES_AT_ONCE; budget > 0 && this.staleRows > 0; budget -= right - left) {
      const row = top + (this.nextRow++ % (bottom - top));
      this.draw([left, row, right, row + 1]);
      this.staleRows--;
    }
  }

  /** @param {number[]} area In the form of `view`. */
  draw(area) {
    const { view, pen, tiles, board, drawn: [width, height] } = this;
    const [left, top, right, bottom] = area.map((edge, side) => (side < 2 ? Math.max : Math.min)(edge, view[side]));
    if (left >= right || top >= bottom) return;
    pen.clearRect((left - view[0]) * width, (top - view[1]) * height, (right - left) * width, (bottom - top) * height);
    board.terrains.forEach((terrain, place) => {
      const holds = board.holds(terrain);
      for (let y = top; y < bottom; y++) {
        for (let x = left; x < right; x++) {
          const cell = tiles.cellAt(holds, x, y);
          if (cell < 0) continue;
          const [across, down] = [(x - view[0]) * width, (y - view[1]) * height];
          tiles.draw(pen, place, cell, variantAt(terrain, x, y), [across, down, width, height]);
        }
      }
    });
  }
}
