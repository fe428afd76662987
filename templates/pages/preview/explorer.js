// The bitmask explorer: one cell's neighbours, and all that follows from them.

import { create, element, input, penOf, reset, showFigure, write } from "./dom.js";
import { RULES, maskAt, variantAt } from "./tiles.js";
/** @import { Focus, Holds, Terrain } from "./data.js" */
/** @import { Tiles } from "./tiles.js" */

export class Explorer {
  /** East, south-east and south: a tile whose four quarters all differ. */
  raw = maskAt((x, y) => x >= 0 && y >= 0, 0, 0);
  /**
   * The map's cell that it shows, if any.
   * @type {number[] | null}
   */
  at = null;
  /** @type {(focus: Focus) => void} */
  onShow = () => {};

  /**
   * @param {Tiles} tiles
   * @param {Terrain} terrain
   */
  constructor(tiles, terrain) {
    this.tiles = tiles;
    this.terrain = terrain;
    this.buttons = RULES.neighbours.map(({ name, dx, dy, weight }) => {
      const button = create("button", { ariaLabel: name, onclick: () => this.choose(this.raw ^ weight) });
      button.style.gridArea = `${dy + 2}/${dx + 2}`;
      return button;
    });
    element("around").append(...this.buttons);
    input("four").onchange = () => this.choose(this.raw);
  }

  /** @param {number} raw */
  choose(raw) {
    const counted = RULES.neighbours.filter(({ side }) => side || !input("four").checked);
    this.raw = counted.reduce((sum, { weight }) => sum + (raw & weight), 0);
    this.at = null;
    this.show();
  }

  /**
   * @param {Terrain} terrain
   * @param {Holds} holds
   * @param {number} x
   * @param {number} y
   */
  inspect(terrain, holds, x, y) {
    Object.assign(this, { terrain, raw: maskAt(holds, x, y), at: [x, y] });
    this.show();
  }

  show() {
    const { raw, at, tiles, terrain } = this;
    const isFour = input("four").checked;
    const present = RULES.neighbours.filter(({ weight }) => raw & weight);
    const unseen = present.filter(({ weight }) => !(RULES.reduced[raw] & weight));
    RULES.neighbours.forEach((neighbour, place) => Object.assign(this.buttons[place], {
      textContent: (isFour ? neighbour.side : neighbour.weight) || "",
      disabled: isFour && !neighbour.side,
      ariaPressed: present.includes(neighbour),
      className: unseen.includes(neighbour) ? "unseen" : "",
    }));
    write("where", at ? `${terrain.name} at ${at.join(", ")}` : terrain.name);
    write("raw", raw);
    write("hidden", unseen.map(({ name }) => name).join(" ") || "none");
    write("reduced", RULES.reduced[raw]);
    write("sides", present.reduce((sum, { side }) => sum + side, 0));

    /** @type {Holds} */
    const holds = (x, y) => (!x && !y) || present.some(({ dx, dy }) => dx === x && dy === y);
    /** @type {(x: number, y: number) => number} */
    const variantOf = (x, y) => (at ? variantAt(terrain, at[0] + x, at[1] + y) : 0);
    const parts = tiles.partsOf(holds).map((part) => ({ ...part, variant: variantOf(part.x, part.y) }));
    element("quarters").replaceChildren(...parts.map(({ cell, corner }, place) =>
      create("li", { title: RULES.corners[place].name }, RULES.kinds[Number(tiles.pack.kinds[cell][corner])])));
    this.drawNeighbours(holds, variantOf);
    this.showSheet(parts);
    this.onShow({ terrain, parts });
  }

  /**
   * @param {Holds} holds
   * @param {(x: number, y: number) => number} variantOf
   */
  drawNeighbours(holds, variantOf) {
    const { tiles, tiles: { extra, pack } } = this;
    const pen = penOf(element("near"));
    // An even size puts the dual grid's half tiles on whole pixels.
    const [width, height] = pack.tile.map((side) => 2 * Math.min(side, 64));
    reset(pen, 3 * width, 3 * height);
    element("around").style.aspectRatio = `${Math.min(Math.max(pack.tile[0] / pack.tile[1], 0.5), 2)}`;
    for (let y = -1; y < 2 + extra; y++) {
      for (let x = -1; x < 2 + extra; x++) {
        const cell = tiles.cellAt(holds, x, y);
        const [left, top] = [(x + 1 - extra / 2) * width, (y + 1 - extra / 2) * height];
        if (cell < 0) continue;
        tiles.draw(pen, pack.terrains.indexOf(this.terrain), cell, variantOf(x, y), [left, top, width, height]);
      }
    }
  }

  /**
   * Shows the first frame of the first quarter's variant.
   * @param {Focus["parts"]} parts
   */
  showSheet(parts) {
    const { tiles, terrain, tiles: { pack: { columns, rows, terrains } } } = this;
    const [{ cell, variant }] = parts;
    const cells = parts.map((part) => part.cell);
    const position = `cell ${cell}: column ${cell % columns}, row ${Math.floor(cell / columns)}`;
    write("cell", (tiles.extra ? `cells ${cells.join(", ")}` : position) + (variant ? `, variant ${variant + 1}` : ""));
    const { width, height } = tiles.sheets[terrains.indexOf(terrain)];
    const [first, last] = [0, columns * rows - 1].map((end) => tiles.rectOf(end, variant, 0));
    showFigure("sheet", {
      url: terrain.sheet,
      place: [0, 0, width, height],
      view: [first[0], first[1], last[0] + last[2] - first[0], last[1] + last[3] - first[1]],
      lit: cells.map((lit) => tiles.rectOf(lit, variant, 0)),
    });
  }
}
