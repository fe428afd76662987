// Reports what a tileset holds after edit.js has worked on it, and saves it again.
//
//   tiled --evaluate update.js JOBS.json ANSWERS.json
//
// A job opens a "tileset". One that nobody has edited has no "level", and is not saved.

/* global tiled, TextFile */

const tsx = tiled.tilesetFormat("tsx");
const tmx = tiled.mapFormat("tmx");
/** @type {object[]} A tile loses its tileset once the script no longer refers to that. */
const held = [];

/**
 * @param {Tile} tile
 * @returns {MapObject[]}
 */
function shapesOf(tile) {
  return tile.objectGroup ? tile.objectGroup.objects : [];
}

/**
 * @param {Tileset} tileset
 * @returns {object}
 */
function mine(tileset) {
  const tile = tileset.tile(0);
  const named = shapesOf(tile).filter((shape) => shape.name);
  return {
    biome: tileset.property("biome"),
    kind: tile.className,
    hp: tile.property("hp"),
    shapes: named.map((shape) => [shape.name, shape.width, shape.height]),
    paths: [tileset.wangSets[1].name, tileset.wangSets[1].colorCount],
  };
}

/**
 * @param {Tileset} tileset
 * @returns {object[]} Each tile's place, Wang id and polygons.
 */
function ours(tileset) {
  return tileset.tiles.map((tile) => {
    const polygons = shapesOf(tile).filter((shape) => !shape.name);
    const points = polygons.map((shape) => shape.polygon.map((point) => [point.x, point.y]));
    return [tile.imageRect.x, tile.imageRect.y, tileset.wangSets[0].wangId(tile), points];
  });
}

/**
 * @param {string} level
 * @returns {number[][]} The place and the mask of each painted cell.
 */
function cells(level) {
  const map = tmx.read(level);
  held.push(map, ...map.tilesets);
  const found = [];
  for (let y = 0; y < map.height; y++) {
    for (let x = 0; x < map.width; x++) {
      const tile = map.layerAt(0).tileAt(x, y);
      if (tile) found.push([x, y, tile.property("mask")]);
    }
  }
  return found;
}

/**
 * @param {{tileset: string, level?: string}} job
 * @returns {object}
 */
function answer(job) {
  const tileset = tsx.read(job.tileset);
  held.push(tileset);
  if (!job.level) return { ours: ours(tileset) };
  tsx.write(tileset, job.tileset);
  return { ours: ours(tileset), mine: mine(tileset), level: cells(job.level) };
}

const [jobsFile, answersFile] = tiled.scriptArguments;
const answers = JSON.parse(new TextFile(jobsFile, TextFile.ReadOnly).readAll()).map(answer);
const output = new TextFile(answersFile, TextFile.WriteOnly);
output.write(JSON.stringify(answers));
output.commit();
