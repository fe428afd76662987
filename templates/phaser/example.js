// Shows the pack's example map. The arrow keys walk, and the mouse paints.

/* global document, fetch, Option, Phaser */

import { Autotiler, createLayers, loadSheets } from "./autotile.js";

const CELLS_PER_SECOND = 6;
/** The pack's other files are named as this one is. */
const PACK = import.meta.url.replace(/example\.js$/, "");

/** @type {import("./autotile.js").Table} */
const table = await (await fetch(`${PACK}autotile.json`)).json();
const menu = /** @type {HTMLSelectElement} */ (document.querySelector("select"));

class Example extends Phaser.Scene {
  preload() {
    this.load.tilemapTiledJSON("map", `${PACK}example.json`);
    loadSheets(this, table);
  }

  create() {
    const map = this.make.tilemap({ key: "map" });
    const layers = createLayers(map, table);
    const tiler = new Autotiler(map, table);
    menu.append(...tiler.terrains.map((name) => new Option(name, name, false, true)));
    // The arrow keys would otherwise move through the menu.
    menu.addEventListener("change", () => menu.blur());

    /** @param {Phaser.Input.Pointer} pointer */
    const paint = (pointer) => {
      if (!pointer.isDown || !menu.value) return;
      const point = this.cameras.main.getWorldPoint(pointer.x, pointer.y);
      const { x, y } = tiler.cellAt(menu.value, point.x, point.y);
      if (pointer.rightButtonDown()) tiler.erase(menu.value, x, y);
      else tiler.paint(menu.value, x, y);
    };
    this.input.on("pointerdown", paint).on("pointermove", paint);
    this.input.mouse?.disableContextMenu();

    const { x, y } = startOf(layers);
    const side = Math.min(map.tileWidth, map.tileHeight) / 2;
    const player = this.add.rectangle(x, y, side, side, 0xffffff).setStrokeStyle(1, 0).setName("player");
    this.physics.add.existing(player);
    // Arcade physics knows only square grids.
    if (!table.isIsometric) this.physics.add.collider(player, layers);
    this.cameras.main.setZoom(Math.max(1, Math.round(32 / map.tileWidth))).startFollow(player, true);

    const body = /** @type {Phaser.Physics.Arcade.Body} */ (player.body);
    const keys = /** @type {Phaser.Input.Keyboard.KeyboardPlugin} */ (this.input.keyboard).createCursorKeys();
    this.events.on("update", () => {
      body.setVelocityX((Number(keys.right.isDown) - Number(keys.left.isDown)) * CELLS_PER_SECOND * map.tileWidth);
      body.setVelocityY((Number(keys.down.isDown) - Number(keys.up.isDown)) * CELLS_PER_SECOND * map.tileHeight);
    });
  }
}

/**
 * The middle of a tile on which nothing blocks, from the highest layer that has one.
 * @param {import("./autotile.js").Layer[]} layers
 * @returns {{x: number, y: number}}
 */
function startOf(layers) {
  /** @param {Phaser.Tilemaps.Tile} tile */
  const isFree = ({ x, y }) => layers.every((layer) => !layer.getTileAt(x, y)?.collides);
  const tiles = layers.toReversed().map((layer) => layer.layer.data.flat().filter((tile) => tile.index > 0 && isFree(tile)));
  const free = tiles.find((some) => some.length > 0);
  if (!free) return { x: -layers[0].tilemap.tileWidth, y: 0 };
  const tile = free[Math.floor(free.length / 2)];
  return { x: tile.pixelX + tile.baseWidth / 2, y: tile.pixelY + tile.baseHeight / 2 };
}

export const game = new Phaser.Game({
  parent: "game",
  pixelArt: true,
  backgroundColor: "#40465b",
  scale: { mode: Phaser.Scale.RESIZE },
  physics: { default: "arcade" },
  scene: Example,
});
