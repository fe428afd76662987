// Paints with Tiled's terrain brush, and reads a tile as Tiled holds it.
//
//   tiled --evaluate brush.js JOBS.json ANSWERS.json
//
// A job with "clicks" paints the first layer of a "map", and saves that as level.tmx beside it. Another job asks for the
// properties and the shapes of the first tile of a "tileset".

/* global FileInfo, TextFile, tiled, TileMap, Tileset, WangSet */

/**
 * @typedef {{map: string, clicks: [x: number, y: number, colour: number][], withCtrl?: boolean}} Painting
 * @typedef {{properties: object, shapes: number[][][]}} Facts
 */

/**
 * @param {Painting} job
 * @returns {null}
 */
function paint({ map: file, clicks, withCtrl }) {
  const map = tiled.mapFormat("tmx").read(file);
  const set = map.tilesets[0].wangSets[0];
  const edit = map.layerAt(0).wangEdit(set);
  const indexes = set.type === WangSet.Corner ? [1, 3, 5, 7] : [0, 1, 2, 3, 4, 5, 6, 7];
  edit.correctionsEnabled = true;
  for (const [x, y, colour] of clicks) {
    // With Ctrl held, a click sets all of a tile's sides and corners that the set matches.
    if (withCtrl) for (const index of indexes) edit.setWangIndex(x, y, index, colour);
    else edit.setCorner(x, y, colour);
    edit.apply();
  }
  tiled.mapFormat("tmx").write(map, `${FileInfo.path(file)}/level.tmx`);
  return null;
}

/**
 * The shapes are given in the pixels of the tile's picture, where the collision editor shows them.
 * @param {string} file
 * @returns {Facts}
 */
function firstTile(file) {
  const tileset = tiled.tilesetFormat("tsx").read(file);
  const tile = tileset.tile(0);
  const isIsometric = tileset.orientation === Tileset.Isometric;
  // Scripts cannot ask for the size of a tileset's grid, which is what does not hang below the cell.
  const ground = { width: tile.width, height: tile.height - (isIsometric ? tileset.tileOffset.y : 0) };
  const map = new TileMap();
  map.orientation = isIsometric ? TileMap.Isometric : TileMap.Orthogonal;
  map.setSize(1, 1);
  map.setTileSize(ground.width, ground.height);
  const inPicture = (point) => {
    const { x, y } = map.pixelToScreen(point.x, point.y);
    return [x, y + tile.height - ground.height];
  };
  const objects = tile.objectGroup ? tile.objectGroup.objects : [];
  return { properties: tile.properties(), shapes: objects.map((shape) => shape.polygon.map(inPicture)) };
}

const [jobsFile, answersFile] = tiled.scriptArguments;
const jobs = JSON.parse(new TextFile(jobsFile, TextFile.ReadOnly).readAll());
const output = new TextFile(answersFile, TextFile.WriteOnly);
output.write(JSON.stringify(jobs.map((job) => ("clicks" in job ? paint(job) : firstTile(job.tileset)))));
output.commit();
