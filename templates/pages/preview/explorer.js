// The bitmask explorer: the cells that decide one tile, and the numbers by which the pack's table finds it.

import { around, create, element, input, outline, penOf, reset, trace, write } from "./dom.js";
/** @import { Layer, Point, Probe, Rect, Tile } from "../types.js" */
/** @import { Digits, Tiles } from "./tiles.js" */

export class Explorer {
  /**
   * The map's tile that it shows, if any.
   * @type {Point | null}
   */
  at = null;
  /**
   * What each cell around the tile holds. At first east, south-east and south do, so that its quarters all differ.
   * @type {Digits}
   */
  cells = (x, y) => Number(x >= 0 && y >= 0);
  /** @type {HTMLButtonElement[]} */
  buttons = [];
  /** @type {(sheet: number, tile: Tile | undefined) => void} */
  onShow = () => {};

  /** @param {Tiles} tiles */
  constructor(tiles) {
    this.tiles = tiles;
    this.layer = tiles.pack.layers[0];
    input("four").onchange = () => this.choose(this.layer);
  }

  get probes() {
    return this.tiles.pack.tables[this.layer.table].probes;
  }

  get isFourBit() {
    return input("four").checked && !this.tiles.extra;
  }

  /**
   * Leaves the map, and perhaps moves one cell on to the next thing that it can hold.
   * @param {Layer} layer
   * @param {Probe} [pressed]
   */
  choose(layer, pressed) {
    this.layer = layer;
    const {
      floor,
      terrains: { length },
    } = layer;
    const held = new Map(this.tiles.extra ? [] : [["0,0", 1]]);
    for (const probe of this.probes) {
      const digit = Math.max(floor, Math.min(this.cells(probe.dx, probe.dy), length));
      const next = probe !== pressed ? digit : digit < length ? digit + 1 : floor;
      held.set(`${probe.dx},${probe.dy}`, this.isFourBit && !probe.side ? 0 : next);
    }
    this.cells = (x, y) => held.get(`${x},${y}`) ?? floor;
    this.at = null;
    this.show();
  }

  /**
   * @param {Layer} layer
   * @param {Digits} digits The map's.
   * @param {Point} at
   */
  inspect(layer, digits, at) {
    this.layer = layer;
    this.at = at;
    this.cells = (x, y) => digits(at[0] + x, at[1] + y);
    this.show();
  }

  show() {
    const { at, tiles, layer, probes, cells } = this;
    const [left, top] = at ?? [0, 0];
    const tile = tiles.tileAt(layer, (x, y) => cells(x - left, y - top), left, top);
    const sheet = tiles.pack.sheets[layer.sheet];
    const present = probes.filter(({ dx, dy }) => cells(dx, dy));
    const hasMasks = layer.terrains.length === 1;
    const unseen = present.filter(({ weight }) => hasMasks && tile && !(tile.pattern & weight));
    const name = hasMasks ? tiles.pack.terrains[layer.terrains[0]].name : sheet.name;
    write("where", at ? `${tile ? name : "nothing"} at ${at.join(", ")}` : name);
    element("four-chip").hidden = Boolean(tiles.extra);
    /** @type {[string, string | number | undefined, boolean][]} */
    const facts = [
      ["raw", tiles.keyAt(layer, cells, 0, 0), hasMasks],
      ["hidden", unseen.map((probe) => probe.name).join(" ") || "none", !tiles.extra],
      ["mask", tile?.mask ?? tile?.pattern, hasMasks],
      ["sides", present.reduce((sum, { side }) => sum + side, 0), this.isFourBit],
      ["index", tile?.original, true],
    ];
    for (const [id, value, isShown] of facts) {
      write(id, tile ? (value ?? "") : "–");
      /** @type {HTMLElement} */ (element(id).parentElement).hidden = !isShown;
    }
    const kinds = [...(tile?.kinds ?? "")].map((digit) => tiles.pack.kinds[Number(digit)] ?? "outside");
    element("quarters").replaceChildren(...kinds.map((kind) => create("li", {}, kind)));
    this.showCells(present, unseen);
    this.showSheet(tile);
    this.onShow(layer.sheet, tile);
  }

  /**
   * Draws the cells, with a button on each.
   * @param {Probe[]} present
   * @param {Probe[]} unseen
   */
  showCells(present, unseen) {
    const { tiles, layer, probes, cells, isFourBit } = this;
    const side = 3 - tiles.extra;
    /** @type {Rect} */
    const block = [-1, -1, side, side];
    const view = around(tiles.outlineOf(block));
    const [pen, scale] = [penOf(element("near")), Math.min(2, 384 / view[2])];
    reset(pen, view[2] * scale, view[3] * scale);
    tiles.sketch(
      pen,
      layer,
      (x, y) => (Math.min(x, y) < -1 || Math.max(x, y) > side - 2 ? layer.floor : cells(x, y)),
      block,
      view,
    );
    // Flat diamonds are stretched, so that their buttons have room.
    element("around").style.aspectRatio = `${Math.min(Math.max(view[2] / view[3], 0.8), 1.15)}`;

    if (this.buttons.length !== probes.length) {
      this.buttons = probes.map((_, place) =>
        create("button", { onclick: () => this.choose(this.layer, this.probes[place]) }),
      );
      element("around").replaceChildren(pen.canvas, ...this.buttons);
    }
    for (const [place, probe] of probes.entries()) {
      const [[x, y]] = tiles.outlineOf([probe.dx + 0.5, probe.dy + 0.5, 0, 0]);
      const terrain = tiles.pack.terrains[layer.terrains[cells(probe.dx, probe.dy) - 1]];
      const label = layer.terrains.length > 1 ? (terrain?.name ?? "none") : isFourBit ? probe.side : probe.weight;
      const button = Object.assign(this.buttons[place], {
        textContent: `${label}`,
        ariaLabel: probe.name,
        ariaPressed: `${present.includes(probe)}`,
        hidden: !probe.counts || (isFourBit && !probe.side),
        className: unseen.includes(probe) ? "unseen" : "",
      });
      button.style.left = `${(100 * (x - view[0])) / view[2]}%`;
      button.style.top = `${(100 * (y - view[1])) / view[3]}%`;
    }
  }

  /**
   * Shows the sheet's first frame, dimmed but for one tile.
   * @param {Tile | undefined} tile
   */
  showSheet(tile) {
    const { png, columns, firstFrame, tile: size } = this.tiles.pack.sheets[this.layer.sheet];
    const { width, height } = this.tiles.bitmaps[this.layer.sheet];
    write("cell", tile ? `column ${tile.slot % columns}, row ${Math.floor(tile.slot / columns)}` : "");
    element("sheet").setAttribute("viewBox", firstFrame.join(" "));
    for (const [name, value] of Object.entries({ href: png, width, height })) {
      if (element("sheet-png").getAttribute(name) !== `${value}`) element("sheet-png").setAttribute(name, `${value}`);
    }
    /** @type {Rect[]} */
    const lit = tile ? [[...tile.at[0], ...size]] : [];
    trace("sheet-veil", outline([[0, 0, width, height], ...lit]));
    trace("sheet-lit", outline(lit));
  }
}
