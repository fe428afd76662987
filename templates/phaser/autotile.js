// Autotiles the layers of a Phaser 3 or 4 tilemap at run time, from the table that blobtile wrote beside this file.

/**
 * @typedef {object} Sheet A tileset, and how to pick its tiles.
 * @property {string} name The tileset's name in a map.
 * @property {string} file Its picture, which is also its texture's key.
 * @property {string} layer The name of the layer that it is painted on.
 * @property {boolean} isDual Whether its tiles lie where four cells meet.
 * @property {Record<string, number>} terrains The value that each of its terrains gives a cell. An unpainted cell has 0.
 * @property {Record<string, number>} lookup The place in `choices` for each sum of a cell's neighbours, or on a dual
 *   grid for the values at a tile's corners, as in "NW,NE,SW,SE".
 * @property {[id: number, weight: number][][]} choices The tiles that fit the same place.
 * @property {string[]} joining The sheets of loose tiles that count as its neighbours.
 * @property {string[]} covering The sheets under whose tiles it has none, so that it does not block there.
 *
 * @typedef {{isIsometric: boolean, sheets: Sheet[]}} Table
 * @typedef {Phaser.Tilemaps.TilemapLayer} Layer
 * @typedef {Record<string, boolean | number | string>} Properties
 */

/** The steps to a cell's neighbours, whose weights are 1, 2, 4 and so on. */
const NEIGHBOURS = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];
/** The steps from a dual grid's tile to the cells at its NW, NE, SW and SE. */
const CORNERS = [[-1, -1], [0, -1], [-1, 0], [0, 0]];
/** The steps from a cell to the four tiles of a dual grid that lie on it. */
const TILES_ON_CELL = [[0, 0], [1, 0], [0, 1], [1, 1]];

/**
 * Loads the pack's pictures. Call it in a scene's `preload`.
 * @param {Phaser.Scene} scene
 * @param {Table} table
 * @param {string} folder Where they lie, with a slash at its end.
 */
export function loadSheets(scene, table, folder = "") {
  for (const { file } of table.sheets) scene.load.image(file, folder + encodeURIComponent(file));
}

/**
 * Shows every layer of a map, and makes the tiles with the property `collides` solid.
 * @param {Phaser.Tilemaps.Tilemap} map
 * @param {Table} table
 * @returns {Layer[]} Lowest first.
 */
export function createLayers(map, table) {
  /** @type {number[]} */
  const solid = [];
  for (const { name, file } of table.sheets) {
    const tileset = map.getTileset(name) && map.addTilesetImage(name, file);
    if (!tileset) continue;
    for (const [id, properties] of Object.entries(tileset.tileProperties)) {
      if (properties.collides) solid.push(tileset.firstgid + Number(id));
    }
  }
  const tallest = Math.max(...map.tilesets.map((tileset) => tileset.tileHeight));
  return map.layers.map((_, index) => {
    const layer = /** @type {Layer} */ (map.createLayer(index, map.tilesets));
    // A face is still in view when the cell that it hangs from is not.
    layer.setCullPadding(1, Math.ceil(tallest / map.tileHeight));
    // Unlike setCollisionByProperty, this also holds for tiles that are placed later.
    layer.setCollision(solid);
    layer.forEachTile(shapeBody);
    return layer;
  });
}

/**
 * Makes a tile block only its own cell, and only from above if it is one-way.
 * @param {Phaser.Tilemaps.Tile} tile
 */
function shapeBody(tile) {
  tile.height = tile.baseHeight;
  if (tile.properties.collides && tile.properties["one-way"]) tile.setCollision(false, false, true, false);
}

/** Paints terrains on a map whose layers have been created. It starts from the tiles that they hold. */
export class Autotiler {
  /** @type {Brush[]} */
  #brushes = [];
  #map;
  #table;

  /**
   * @param {Phaser.Tilemaps.Tilemap} map
   * @param {Table} table
   * @param {() => number} random Picks the variants, with a number from 0 up to 1.
   */
  constructor(map, table, random = Math.random) {
    this.#map = map;
    this.#table = table;
    for (const sheet of table.sheets) {
      const [tileset, layer] = [map.getTileset(sheet.name), map.getLayer(sheet.layer)?.tilemapLayer];
      if (tileset) this.#brushes.push(new Brush(sheet, tileset, /** @type {Layer} */ (layer), random));
    }
    for (const brush of this.#brushes) brush.start(this.#brushes);
  }

  /** The names of the terrains that can be painted. */
  get terrains() {
    return this.#brushes.flatMap(({ sheet, layer }) => (layer ? Object.keys(sheet.terrains) : []));
  }

  /**
   * A terrain's cell at a point of the world. A dual grid has one cell less each way than it has tiles.
   * @param {string} terrain
   * @param {number} worldX
   * @param {number} worldY
   * @returns {{x: number, y: number}}
   */
  cellAt(terrain, worldX, worldY) {
    const { sheet, layer } = this.#brushFor(terrain);
    const { x: left, y: top, scaleX, scaleY } = /** @type {Layer} */ (layer);
    const [across, down] = [(worldX - left) / scaleX / this.#map.tileWidth, (worldY - top) / scaleY / this.#map.tileHeight];
    const [x, y] = this.#table.isIsometric ? [down + across - 0.5, down - across + 0.5] : [across, down];
    const shift = sheet.isDual ? 0.5 : 0;
    return { x: Math.floor(x - shift), y: Math.floor(y - shift) };
  }

  /**
   * Whether a cell is painted with a terrain.
   * @param {string} terrain
   * @param {number} x
   * @param {number} y
   */
  has(terrain, x, y) {
    const brush = this.#brushFor(terrain);
    return brush.valueAt(x, y) === brush.sheet.terrains[terrain];
  }

  /**
   * Paints a cell, and gives the tiles around it their new edges. A cell outside the map is ignored, and so is one that
   * holds another tileset's tile.
   * @param {string} terrain
   * @param {number} x
   * @param {number} y
   */
  paint(terrain, x, y) {
    const brush = this.#brushFor(terrain);
    this.#set(brush, x, y, brush.sheet.terrains[terrain]);
  }

  /**
   * Takes a terrain off a cell. Of terrains that meet, the lowest is left there.
   * @param {string} terrain
   * @param {number} x
   * @param {number} y
   */
  erase(terrain, x, y) {
    if (this.has(terrain, x, y)) this.#set(this.#brushFor(terrain), x, y, 0);
  }

  /** @param {string} terrain */
  #brushFor(terrain) {
    const brush = this.#brushes.find(({ sheet, layer }) => layer && Object.hasOwn(sheet.terrains, terrain));
    if (!brush) throw new Error(`The map has no tileset and layer for "${terrain}"; it has ${this.terrains.join(", ")}`);
    return brush;
  }

  /**
   * @param {Brush} brush
   * @param {number} x
   * @param {number} y
   * @param {number} value
   */
  #set(brush, x, y, value) {
    if (!brush.isCell(x, y) || (!brush.sheet.isDual && brush.hasOtherTile(x, y))) return;
    brush.values[y * brush.columns + x] = value;
    const bases = this.#brushes.filter((base) => base.layer && base.covering.includes(brush));
    const steps = brush.sheet.isDual ? TILES_ON_CELL : [[0, 0], ...NEIGHBOURS];
    // A base looks at the tiles over it, so those come first.
    for (const changed of [brush, ...bases.reverse()]) {
      for (const [dx, dy] of steps) changed.pickTile(x + dx, y + dy);
    }
  }
}

/** The cells that are painted with one sheet, and its tiles on its layer. */
class Brush {
  /** @type {Brush[]} */
  joining = [];
  /** @type {Brush[]} */
  covering = [];

  /**
   * @param {Sheet} sheet
   * @param {Phaser.Tilemaps.Tileset} tileset
   * @param {Layer | undefined} layer A map needs only the layers that it uses.
   * @param {() => number} random
   */
  constructor(sheet, tileset, layer, random) {
    this.sheet = sheet;
    this.tileset = tileset;
    this.layer = layer;
    this.random = random;
    this.columns = layer ? layer.layer.width - Number(sheet.isDual) : 0;
    this.rows = layer ? layer.layer.height - Number(sheet.isDual) : 0;
    this.values = new Uint8Array(this.columns * this.rows);
  }

  /**
   * Finds the brushes that this one depends on, and the cells that the layer's tiles stand for.
   * @param {Brush[]} brushes
   */
  start(brushes) {
    this.joining = brushes.filter(({ sheet }) => this.sheet.joining.includes(sheet.name));
    this.covering = brushes.filter(({ sheet }) => this.sheet.covering.includes(sheet.name));
    /** @type {Map<number, number>} The value at the south-east corner of each tile of a dual grid. */
    const corners = new Map();
    for (const [key, choice] of this.sheet.isDual ? Object.entries(this.sheet.lookup) : []) {
      for (const [id] of this.sheet.choices[choice]) corners.set(id, Number(key.split(",")[3]));
    }
    // A fill's one tile does not say which corners are painted, but a painted cell has tiles on all four.
    const steps = this.sheet.isDual ? TILES_ON_CELL : [[0, 0]];
    for (let y = 0; y < this.rows; y++) {
      for (let x = 0; x < this.columns; x++) {
        if (!steps.every(([dx, dy]) => this.idAt(x + dx, y + dy) >= 0 || this.isCovered(x + dx, y + dy))) continue;
        this.values[y * this.columns + x] = corners.get(this.idAt(x, y)) ?? 1;
      }
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  isCell(x, y) {
    return x >= 0 && y >= 0 && x < this.columns && y < this.rows;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  valueAt(x, y) {
    return this.isCell(x, y) ? this.values[y * this.columns + x] : 0;
  }

  /**
   * The id of the tile at a place of a layer, or -1 if that is not one of this sheet's.
   * @param {number} x
   * @param {number} y
   */
  idAt(x, y, layer = this.layer) {
    const tile = layer?.getTileAt(x, y);
    return tile && this.tileset.containsTileIndex(tile.index) ? tile.index - this.tileset.firstgid : -1;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  hasOtherTile(x, y) {
    return Boolean(this.layer?.hasTileAt(x, y)) && this.idAt(x, y) < 0;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  isCovered(x, y) {
    return this.covering.some((upper) => upper.idAt(x, y) >= 0);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  isNeighbour(x, y) {
    if (this.valueAt(x, y) || this.isCovered(x, y)) return true;
    return this.joining.some((loose) => loose.idAt(x, y) >= 0 || loose.idAt(x, y, this.layer) >= 0);
  }

  /**
   * The tiles that fit a place, if it is to have one.
   * @param {number} x
   * @param {number} y
   * @returns {Sheet["choices"][number] | undefined}
   */
  choiceAt(x, y) {
    const { lookup, choices } = this.sheet;
    if (this.isCovered(x, y)) return undefined;
    if (this.sheet.isDual) return choices[lookup[CORNERS.map(([dx, dy]) => this.valueAt(x + dx, y + dy)).join()]];
    if (!this.valueAt(x, y)) return undefined;
    const weights = NEIGHBOURS.map(([dx, dy], bit) => (this.isNeighbour(x + dx, y + dy) ? 1 << bit : 0));
    return choices[lookup[weights.reduce((sum, weight) => sum + weight)]];
  }

  /**
   * Gives a place the tile that fits it. A tile that fits already stays, and so does one of another tileset.
   * @param {number} x
   * @param {number} y
   */
  pickTile(x, y) {
    const [layer, id, choice] = [/** @type {Layer} */ (this.layer), this.idAt(x, y), this.choiceAt(x, y)];
    if (this.hasOtherTile(x, y) || choice?.some(([own]) => own === id)) return;
    if (!choice) {
      if (id >= 0) layer.removeTileAt(x, y);
      return;
    }
    let roll = this.random() * choice.reduce((sum, [, weight]) => sum + weight, 0);
    const [picked] = choice.find(([, weight]) => (roll -= weight) < 0) ?? choice[0];
    const tile = /** @type {Phaser.Tilemaps.Tile} */ (layer.putTileAt(this.tileset.firstgid + picked, x, y));
    // Phaser gives tiles their properties only when it loads a map.
    tile.properties = { .../** @type {Properties} */ (this.tileset.getTileProperties(tile.index)) };
    shapeBody(tile);
  }
}
