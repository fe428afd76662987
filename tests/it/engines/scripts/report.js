// Does jobs in Tiled and reports what its layers show.
//
//   tiled --evaluate report.js JOBS.json ANSWERS.json
//
// A job opens a "map", or fills one from a "tileset": with the "masks" that its cells must have, and with "clicks" of
// the terrain brush on corners. Or it asks for the collision "shapes" of a tileset's first tile.

/* global tiled, TextFile, TileLayer, TileMap */

/**
 * @typedef {[number, number]} Cell
 * @typedef {{sheet: string, frames: number[][]}} Shown
 * @typedef {{tileset: string, size: Cell, masks: [Cell, number][], clicks: Cell[]}} Filling
 */

/** @type {object[]} A tile loses its tileset once the script no longer refers to that. */
const held = [];

/**
 * @param {Filling} job
 * @returns {TileMap}
 */
function fill({ tileset: file, size: [width, height], masks, clicks }) {
  const tileset = tiled.tilesetFormat("tsx").read(file);
  held.push(tileset);
  const map = new TileMap();
  map.setSize(width, height);
  map.setTileSize(tileset.tileWidth, tileset.tileHeight);
  map.addTileset(tileset);
  const layer = new TileLayer();
  layer.width = width;
  layer.height = height;
  map.addLayer(layer);

  const edit = layer.wangEdit(tileset.wangSets[0]);
  for (const [[x, y], mask] of masks) {
    // Wang indices run clockwise from the top, as the mask's bits do.
    for (let index = 0; index < 8; index++) edit.setWangIndex(x, y, index, (mask >> index) & 1);
  }
  edit.apply();
  edit.correctionsEnabled = true;
  for (const [x, y] of clicks) {
    edit.setCorner(x, y, 1);
    edit.apply();
  }
  return map;
}

/**
 * @param {Tile} tile
 * @returns {Shown}
 */
function shown(tile) {
  const frames = tile.animated ? tile.frames : [{ tileId: tile.id, duration: 0 }];
  return {
    sheet: tile.tileset.image,
    frames: frames.map(({ tileId, duration }) => {
      const area = tile.tileset.tile(tileId).imageRect;
      return [area.x, area.y, area.width, area.height, duration];
    }),
  };
}

/**
 * @param {TileLayer} layer
 * @returns {[Cell, Shown][]}
 */
function cellsOf(layer) {
  /** @type {[Cell, Shown][]} */
  const cells = [];
  /** @type {Map<Tile, Shown>} */
  const known = new Map();
  for (const area of layer.region().rects) {
    for (let y = area.y; y < area.y + area.height; y++) {
      for (let x = area.x; x < area.x + area.width; x++) {
        const tile = layer.tileAt(x, y);
        if (!known.has(tile)) known.set(tile, shown(tile));
        cells.push([[x, y], known.get(tile)]);
      }
    }
  }
  return cells;
}

/**
 * @param {string} file
 * @returns {number[][][]}
 */
function shapes(file) {
  const tileset = tiled.tilesetFormat("tsx").read(file);
  held.push(tileset);
  const objects = tileset.tile(0).objectGroup.objects;
  return objects.map((shape) => shape.polygon.map((point) => [shape.x + point.x, shape.y + point.y]));
}

/**
 * @param {{map: string} | {shapes: string} | Filling} job
 * @returns {[Cell, Shown][][] | number[][][]} The map's layers, lowest first, or the shapes.
 */
function answer(job) {
  if ("shapes" in job) return shapes(job.shapes);
  const map = "map" in job ? tiled.mapFormat("tmx").read(job.map) : fill(job);
  held.push(map, ...map.tilesets);
  return map.layers.map(cellsOf);
}

const [jobsFile, answersFile] = tiled.scriptArguments;
const answers = JSON.parse(new TextFile(jobsFile, TextFile.ReadOnly).readAll()).map(answer);
const output = new TextFile(answersFile, TextFile.WriteOnly);
output.write(JSON.stringify(answers));
output.commit();
