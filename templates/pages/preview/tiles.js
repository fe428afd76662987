// Choosing and placing tiles, by the tables that the Rust code gives.

import { around, cornersOf } from "./dom.js";
/** @import { Layer, Painting, Point, Rect, Sheet, Tile } from "../types.js" */
/** @typedef {(x: number, y: number) => number} Digits For each cell, which of a layer's terrains it holds, from 1. */
/** @typedef {ImageBitmap | HTMLCanvasElement} Bitmap */

/** @param {number[]} shares */
const total = (shares) => shares.reduce((sum, share) => sum + share, 0);

/**
 * Which of some shares, laid end to end, a point falls in.
 * @param {number[]} shares
 * @param {number} point
 */
const shareAt = (shares, point) =>
  Math.max(
    0,
    shares.findIndex((share) => (point -= share) < 0),
  );

/**
 * Picks by the weights. It depends on the place alone, so painting one cell changes no other's variant.
 * @param {Tile[]} variants
 * @param {number} x
 * @param {number} y
 */
function variantAt(variants, x, y) {
  if (variants.length < 2) return variants[0];
  let hash = x + (y << 16);
  for (let round = 0; round < 3; round++) hash = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1);
  const weights = variants.map(({ weight }) => weight);
  return variants[shareAt(weights, ((hash >>> 0) / 2 ** 32) * total(weights))];
}

/** @param {string} src */
export async function decode(src) {
  const image = new Image();
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src }));
  return createImageBitmap(image);
}

/** A pack with its sheets decoded. */
export class Tiles {
  /**
   * @param {Painting} pack
   * @param {Bitmap[]} bitmaps One for each sheet.
   */
  constructor(pack, bitmaps) {
    this.pack = pack;
    this.bitmaps = bitmaps;
    /** A dual grid has one more column and row of tiles than the map has of cells. */
    this.extra = Number(pack.grid.isDual);
    this.frames = bitmaps.map(() => 0);
    /** For each sheet, the variants of each tile by its slot. */
    this.variants = pack.sheets.map(({ tiles }) => {
      /** @type {Tile[][]} */
      const variants = [];
      for (const tile of tiles) (variants[tile.original] ??= []).push(tile);
      return variants;
    });
  }

  /**
   * @param {Painting} pack
   * @param {Tiles} [earlier] Its bitmaps are used again where the sheets are the same and were not drawn on.
   */
  static async load(pack, earlier) {
    const bitmaps = pack.sheets.map(({ png }, place) => {
      const known = earlier?.pack.sheets[place]?.png === png && earlier.bitmaps[place];
      return known instanceof ImageBitmap ? known : decode(png);
    });
    return new Tiles(pack, await Promise.all(bitmaps));
  }

  /**
   * Moves the animations to a time, and says whether any frame is now another.
   * @param {number} ms
   */
  seek(ms) {
    const before = this.frames;
    this.frames = this.pack.sheets.map(({ frameMs }) => shareAt(frameMs, ms % total(frameMs)));
    return this.frames.some((frame, place) => frame !== before[place]);
  }

  /**
   * The layer that shows a terrain.
   * @param {number} terrain
   */
  layerOf(terrain) {
    return this.pack.layers.findLast(({ terrains }) => terrains.includes(terrain)) ?? this.pack.layers[0];
  }

  /**
   * What a layer's table is asked for a tile of the map.
   * @param {Layer} layer
   * @param {Digits} digits
   * @param {number} x
   * @param {number} y
   */
  keyAt(layer, digits, x, y) {
    let key = 0;
    for (const { dx, dy, weight } of this.pack.tables[layer.table].probes) key += weight * digits(x + dx, y + dy);
    return key;
  }

  /**
   * @param {Layer} layer
   * @param {Digits} digits
   * @param {number} x
   * @param {number} y
   * @returns {Tile | undefined}
   */
  tileAt(layer, digits, x, y) {
    if (!this.extra && !digits(x, y)) return;
    const slot = this.pack.tables[layer.table].slots[this.keyAt(layer, digits, x, y)];
    const variants = this.variants[layer.sheet][slot ?? -1];
    return variants && variantAt(variants, x, y);
  }

  /**
   * The pixel at a spot of the grid of tiles.
   * @param {Point} spot
   * @returns {Point}
   */
  pixelOf([x, y]) {
    const { across, down } = this.pack.grid;
    return [x * across[0] + y * down[0], x * across[1] + y * down[1]];
  }

  /**
   * The spot of the grid of tiles at a pixel.
   * @param {Point} pixel
   * @returns {Point}
   */
  spotOf([x, y]) {
    const { across, down } = this.pack.grid;
    const area = across[0] * down[1] - across[1] * down[0];
    return [(x * down[1] - y * down[0]) / area, (y * across[0] - x * across[1]) / area];
  }

  /**
   * The corners of some of the map's cells, in pixels.
   * @param {Rect} cells
   */
  outlineOf([x, y, width, height]) {
    return cornersOf([x + this.extra / 2, y + this.extra / 2, width, height]).map((spot) => this.pixelOf(spot));
  }

  /**
   * Where the picture of a sheet's tile lies on the map. It may hang over its cell.
   * @param {Sheet} sheet
   * @param {number} x
   * @param {number} y
   * @returns {Rect}
   */
  placeOf({ offset, tile }, x, y) {
    const [left, top] = this.pixelOf([x, y]);
    return [left + offset[0], top + offset[1], tile[0], tile[1]];
  }

  /**
   * The pixels that some tiles can cover.
   * @param {Rect} tiles
   */
  boundsOf([x, y, columns, rows]) {
    const ends = cornersOf([x, y, columns - 1, rows - 1]);
    return around(this.pack.sheets.flatMap((sheet) => ends.flatMap((end) => cornersOf(this.placeOf(sheet, ...end)))));
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} sheet
   * @param {Tile} tile
   * @param {Rect} to
   */
  draw(pen, sheet, tile, to, bitmap = this.bitmaps[sheet]) {
    const [[x, y], [width, height]] = [tile.at[this.frames[sheet]], this.pack.sheets[sheet].tile];
    pen.drawImage(bitmap, x, y, width, height, to[0], to[1], to[2], to[3]);
  }

  /**
   * Draws a few cells of one layer over the whole of a canvas.
   * @param {CanvasRenderingContext2D} pen
   * @param {Layer} layer
   * @param {Digits} digits
   * @param {Rect} cells
   * @param {Rect} view The pixels that the canvas shows.
   */
  sketch(pen, layer, digits, [left, top, columns, rows], view) {
    const scale = pen.canvas.width / view[2];
    for (let y = top; y < top + rows + this.extra; y++) {
      for (let x = left; x < left + columns + this.extra; x++) {
        const tile = this.tileAt(layer, digits, x, y);
        if (tile)
          this.draw(pen, layer.sheet, tile, onCanvas(this.placeOf(this.pack.sheets[layer.sheet], x, y), view, scale));
      }
    }
  }
}

/**
 * A rectangle on a canvas that shows `view`. Its edges are rounded, so that neighbours leave no gap.
 * @param {Rect} rect
 * @param {Rect} view
 * @param {number} scale
 * @returns {Rect}
 */
export function onCanvas([x, y, width, height], view, scale) {
  const [left, top] = [Math.round((x - view[0]) * scale), Math.round((y - view[1]) * scale)];
  return [
    left,
    top,
    Math.round((x + width - view[0]) * scale) - left,
    Math.round((y + height - view[1]) * scale) - top,
  ];
}
