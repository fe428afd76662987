// What is painted on a map. Layers go by their terrains' ids, so they outlast changes to the pack.

/** @import { Layer, Terrain } from "../types.js" */
/** @import { Digits } from "./tiles.js" */
/** @typedef {{ width: number, height: number, layers: Map<string, Uint8Array> }} Cells */

/** Every layer has this many cells a side. The map is a window on its middle, so a smaller size loses nothing. */
export const BOARD_SIDE = 256;

export class Board {
  /** @type {Cells} */
  cells = { width: 0, height: 0, layers: new Map() };
  /** As they were when the edit under way began. Their layers are never written to again. */
  before = this.cells;
  /** @type {Terrain[]} */
  terrains = [];
  /** Whether it holds anything but the sample that it opened with. */
  isUsersOwn = false;
  /**
   * For each row in which cells changed since the map was last drawn, the first and the last of them.
   * @type {Map<number, number[]>}
   */
  dirty = new Map();

  /**
   * A terrain that comes just as another goes takes over its cells, since its file was renamed or replaced.
   * @param {Terrain[]} terrains
   */
  adopt(terrains) {
    const { layers } = this.cells;
    const gone = this.terrains.filter(({ id }) => terrains.every((terrain) => terrain.id !== id));
    const come = terrains.filter(({ id }) => this.terrains.every((terrain) => terrain.id !== id));
    for (const [place, { id }] of come.entries()) {
      const layer = layers.get(gone[place]?.id);
      if (layer) layers.set(id, layer);
    }
    const baseIn = (/** @type {Terrain[]} */ all, /** @type {string} */ id) =>
      all[all.find((own) => own.id === id)?.base ?? -1]?.id;
    const restacked = terrains.filter(({ id }) => baseIn(terrains, id) !== baseIn(this.terrains, id));
    this.terrains = terrains;
    if (restacked.length) this.begin();
    for (const terrain of restacked) this.underlay(terrain);
  }

  /**
   * Paints a terrain's bases under and around all its cells.
   * @param {Terrain} terrain
   */
  underlay(terrain) {
    for (let y = 0; y < this.cells.height; y++) {
      for (let x = 0; x < this.cells.width; x++) if (this.holds(terrain, x, y)) this.set(terrain, x, y, 1);
    }
  }

  /** The place in a layer of the map's top left cell. */
  get origin() {
    return ((BOARD_SIDE - this.cells.height) >> 1) * BOARD_SIDE + ((BOARD_SIDE - this.cells.width) >> 1);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  contains(x, y) {
    return x >= 0 && y >= 0 && x < this.cells.width && y < this.cells.height;
  }

  /**
   * @param {Layer} layer
   * @returns {Digits}
   */
  digits({ terrains, floor }) {
    const {
      origin,
      cells: { width, height, layers },
    } = this;
    const held = terrains.map((terrain) => layers.get(this.terrains[terrain].id));
    return (x, y) => {
      if (x < 0 || y < 0 || x >= width || y >= height) return floor;
      let digit = held.length;
      while (digit > floor && !held[digit - 1]?.[origin + y * BOARD_SIDE + x]) digit--;
      return digit;
    };
  }

  /**
   * @param {Terrain} terrain
   * @param {number} x
   * @param {number} y
   */
  holds({ id }, x, y) {
    return this.contains(x, y) && this.cells.layers.get(id)?.[this.origin + y * BOARD_SIDE + x] === 1;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  topAt(x, y) {
    return this.terrains.findLast((terrain) => this.holds(terrain, x, y));
  }

  /**
   * Shows a terrain at a cell, by clearing those above it.
   * @param {Terrain} terrain
   * @param {number} x
   * @param {number} y
   */
  paint(terrain, x, y) {
    for (const other of this.terrains.slice(this.terrains.indexOf(terrain) + 1)) {
      if (this.holds(other, x, y)) this.set(other, x, y, 0);
    }
    this.set(terrain, x, y, 1);
  }

  /**
   * Clears a cell down to the base of a terrain. Clearing the base too would take the cells around it along.
   * @param {Terrain} terrain
   * @param {number} x
   * @param {number} y
   */
  erase(terrain, x, y) {
    const kept = [];
    for (let { base } = terrain; base !== null; { base } = this.terrains[base]) kept.push(this.terrains[base]);
    for (const other of this.terrains) if (!kept.includes(other) && this.holds(other, x, y)) this.set(other, x, y, 0);
  }

  /**
   * A base always reaches a cell farther than what lies on it, so either change spreads.
   * @param {Terrain} terrain
   * @param {number} x
   * @param {number} y
   * @param {number} value
   */
  set(terrain, x, y, value, reach = 0) {
    for (let row = y - reach; row <= y + reach; row++) {
      for (let column = x - reach; column <= x + reach; column++) {
        if (this.contains(column, row) && Number(this.holds(terrain, column, row)) !== value)
          this.flip(terrain, column, row);
      }
    }
    const place = this.terrains.indexOf(terrain);
    const next = this.terrains.filter(({ base }, other) => (value ? other === terrain.base : base === place));
    for (const other of next) this.set(other, x, y, value, reach + 1);
  }

  /**
   * @param {Terrain} terrain
   * @param {number} x
   * @param {number} y
   */
  flip({ id }, x, y) {
    let layer = this.cells.layers.get(id);
    if (!layer || layer === this.before.layers.get(id)) {
      layer = layer?.slice() ?? new Uint8Array(BOARD_SIDE * BOARD_SIDE);
      this.cells.layers.set(id, layer);
    }
    layer[this.origin + y * BOARD_SIDE + x] ^= 1;
    const [first, last] = this.dirty.get(y) ?? [x, x];
    this.dirty.set(y, [Math.min(first, x), Math.max(last, x)]);
  }

  /** Starts an edit, which `before` takes back. */
  begin() {
    this.before = { ...this.cells, layers: new Map(this.cells.layers) };
  }

  get isEdited() {
    const { before, cells } = this;
    const isResized = before.width !== cells.width || before.height !== cells.height;
    const ids = [...before.layers.keys(), ...cells.layers.keys()];
    return isResized || ids.some((id) => before.layers.get(id) !== cells.layers.get(id));
  }

  /**
   * Starts an empty map.
   * @param {number} width
   * @param {number} height
   */
  clear(width, height) {
    this.cells = { width: Math.min(width, BOARD_SIDE), height: Math.min(height, BOARD_SIDE), layers: new Map() };
  }
}
