// Choosing and drawing tiles, by the tables that the Rust code wrote into the page.

import { element } from "./dom.js";
/** @import { Holds, Pack, Part, Probe, Rect, Rules, Terrain } from "./data.js" */

/** @type {Rules} */
export const RULES = JSON.parse(element("rules").textContent);

/**
 * @param {Holds} holds
 * @param {number} x
 * @param {number} y
 * @param {Probe[]} probes
 */
export function maskAt(holds, x, y, probes = RULES.neighbours) {
  let mask = 0;
  for (const { dx, dy, weight } of probes) if (holds(x + dx, y + dy)) mask += weight;
  return mask;
}

/**
 * Picks by the weights. It depends on the place alone, so painting one cell changes no other's variant.
 * @param {Terrain} terrain
 * @param {number} x
 * @param {number} y
 */
export function variantAt({ weights }, x, y) {
  if (weights.length < 2) return 0;
  let hash = x + (y << 16);
  for (let round = 0; round < 3; round++) hash = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1);
  return shareAt(weights, ((hash >>> 0) / 2 ** 32) * total(weights));
}

/** @param {number[]} shares */
const total = (shares) => shares.reduce((sum, share) => sum + share);

/**
 * Which of some shares, laid end to end, a point falls in.
 * @param {number[]} shares
 * @param {number} point
 */
const shareAt = (shares, point) => Math.max(0, shares.findIndex((share) => (point -= share) < 0));

/** A pack with its sheets decoded. */
export class Tiles {
  /**
   * @param {Pack} pack
   * @param {ImageBitmap[]} sheets
   */
  constructor(pack, sheets) {
    this.pack = pack;
    this.sheets = sheets;
    /** A dual grid has one more column and row of tiles than the map has of cells. */
    this.extra = Number(pack.matching === "corners");
    this.frames = sheets.map(() => 0);
  }

  /**
   * @param {Pack} pack
   * @param {Tiles} [earlier] Its sheets are used again where they are the same.
   */
  static async load(pack, earlier) {
    const sheets = pack.terrains.map(async ({ sheet }, place) => {
      if (earlier?.pack.terrains[place]?.sheet === sheet) return earlier.sheets[place];
      const image = new Image();
      await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src: sheet }));
      return createImageBitmap(image);
    });
    return new Tiles(pack, await Promise.all(sheets));
  }

  /**
   * Moves the animations to a time, and says whether any frame is now another.
   * @param {number} ms
   */
  seek(ms) {
    const before = this.frames;
    this.frames = this.pack.terrains.map(({ frameMs }) => shareAt(frameMs, ms % total(frameMs)));
    return this.frames.some((frame, place) => frame !== before[place]);
  }

  /**
   * The sheet's cell for a tile of a layer, or -1.
   * @param {Holds} holds
   * @param {number} x
   * @param {number} y
   */
  cellAt(holds, x, y) {
    if (!this.extra) return holds(x, y) ? this.pack.lookup[maskAt(holds, x, y)] : -1;
    const mask = maskAt(holds, x, y, RULES.corners);
    return mask ? this.pack.lookup[mask] : -1;
  }

  /**
   * Where the quarters of the map's cell (0, 0) come from, and the step to the tile that shows each.
   * @param {Holds} holds
   * @returns {(Part & { x: number, y: number })[]}
   */
  partsOf(holds) {
    return RULES.corners.map(({ dx, dy, opposite }, corner) => {
      const [x, y] = this.extra ? [dx + 1, dy + 1] : [0, 0];
      return { x, y, cell: this.cellAt(holds, x, y), corner: this.extra ? opposite : corner };
    });
  }

  /**
   * @param {number} cell
   * @param {number} variant
   * @param {number} frame
   * @returns {Rect}
   */
  rectOf(cell, variant, frame) {
    const { tile, margin, spacing, columns, rows } = this.pack;
    const column = frame * columns + (cell % columns);
    const row = variant * rows + Math.floor(cell / columns);
    return [margin + column * (tile[0] + spacing), margin + row * (tile[1] + spacing), tile[0], tile[1]];
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} place The terrain's.
   * @param {number} cell
   * @param {number} variant
   * @param {Rect} to
   */
  draw(pen, place, cell, variant, to) {
    const from = this.rectOf(cell, variant, this.frames[place]);
    pen.drawImage(this.sheets[place], from[0], from[1], from[2], from[3], to[0], to[1], to[2], to[3]);
  }
}
