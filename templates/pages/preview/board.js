// The painted map and its history. Layers go by their terrains' names, so they outlast changes to the pack.

/** @import { Holds, Terrain } from "./data.js" */
/** @typedef {{ width: number, height: number, layers: Map<string, Uint8Array> }} Grid */
/** @typedef {{ grid: Grid, flips: [Uint8Array, number][] }} Edit What to swap in, and to flip, to take it back. */

export class Board {
  /** @type {Grid} */
  grid = { width: 0, height: 0, layers: new Map() };
  /** @type {Terrain[]} */
  terrains = [];
  /** @type {Edit[]} */
  done = [];
  /** @type {Edit[]} */
  undone = [];
  /**
   * The cells flipped since the map was last drawn.
   * @type {Set<number>}
   */
  dirty = new Set();
  /**
   * The stroke under way.
   * @type {Edit["flips"] | null}
   */
  flips = null;

  /**
   * @param {Terrain} terrain
   * @returns {Holds}
   */
  holds({ name }) {
    const { width, layers } = this.grid;
    const layer = layers.get(name);
    return (x, y) => x >= 0 && x < width && layer?.[y * width + x] === 1;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  topAt(x, y) {
    return this.terrains.findLast((terrain) => this.holds(terrain)(x, y));
  }

  /**
   * Shows a terrain at a cell, by clearing those above it; with none, clears them all.
   * @param {Terrain | null} terrain
   * @param {number} x
   * @param {number} y
   */
  paint(terrain, x, y) {
    const above = this.terrains.slice(terrain ? this.terrains.indexOf(terrain) + 1 : 0);
    for (const other of above) if (this.holds(other)(x, y)) this.set(other, x, y, 0);
    if (terrain) this.set(terrain, x, y, 1);
  }

  /**
   * A base always reaches a cell farther than what lies on it, so either change spreads.
   * @param {Terrain} terrain
   * @param {number} x
   * @param {number} y
   * @param {number} value
   */
  set(terrain, x, y, value, reach = 0) {
    const { width, height, layers } = this.grid;
    const layer = layers.get(terrain.name) ?? new Uint8Array(width * height);
    layers.set(terrain.name, layer);
    for (let row = Math.max(y - reach, 0); row <= Math.min(y + reach, height - 1); row++) {
      for (let column = Math.max(x - reach, 0); column <= Math.min(x + reach, width - 1); column++) {
        const index = row * width + column;
        if (layer[index] === value) continue;
        this.flip(layer, index);
        this.flips?.push([layer, index]);
      }
    }
    const place = this.terrains.indexOf(terrain);
    const next = this.terrains.filter(({ base }, other) => (value ? other === terrain.base : base === place));
    for (const other of next) this.set(other, x, y, value, reach + 1);
  }

  /**
   * @param {Uint8Array} layer
   * @param {number} index
   */
  flip(layer, index) {
    layer[index] ^= 1;
    this.dirty.add(index);
  }

  beginStroke() {
    this.endStroke();
    this.flips = [];
  }

  endStroke() {
    if (this.flips?.length) this.remember(this.flips);
    this.flips = null;
  }

  cancelStroke() {
    for (const flip of this.flips ?? []) this.flip(...flip);
    this.flips = null;
  }

  /** @param {Edit["flips"]} flips */
  remember(flips) {
    if (this.grid.width) this.done = [...this.done.slice(-199), { grid: this.grid, flips }];
    this.undone = [];
  }

  /**
   * Starts an empty map.
   * @param {number} width
   * @param {number} height
   */
  clear(width, height) {
    this.endStroke();
    this.remember([]);
    this.grid = { width, height, layers: new Map() };
  }

  /**
   * Keeps what is painted in the middle.
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    const old = this.grid;
    const [left, top] = [(old.width - width) >> 1, (old.height - height) >> 1];
    const kept = this.terrains.map((terrain) => ({ name: terrain.name, holds: this.holds(terrain) }));
    this.clear(width, height);
    for (const { name, holds } of kept) {
      const layer = new Uint8Array(width * height);
      layer.forEach((_, at) => (layer[at] = Number(holds(left + (at % width), top + Math.floor(at / width)))));
      this.grid.layers.set(name, layer);
    }
  }

  /** @param {boolean} isBack Undo, or else redo. */
  travel(isBack) {
    this.endStroke();
    const [from, to] = isBack ? [this.done, this.undone] : [this.undone, this.done];
    const edit = from.pop();
    if (!edit) return;
    to.push({ grid: this.grid, flips: edit.flips });
    this.grid = edit.grid;
    for (const flip of edit.flips) this.flip(...flip);
  }
}
