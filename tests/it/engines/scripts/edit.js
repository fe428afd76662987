// Paints on the map that Tiled is started with, adds properties, a shape and a Wang set to its tileset, saves both,
// and quits. Only the whole editor can change a file that it has read, so this is an extension.

/* global MapObject, ObjectGroup, Qt, tiled, WangSet */

/** @param {Tileset} tileset */
function editTileset(tileset) {
  tileset.setProperty("biome", "cave\nand deeper");
  const tile = tileset.tile(0);
  tile.className = "Boulder";
  tile.setProperty("hp", 3);
  const hitBox = new MapObject("hit box");
  hitBox.width = 4;
  hitBox.height = 2;
  // Tiled crashes as it quits if a script has added to a tile's own group, so the tile gets a new one.
  const shapes = new ObjectGroup();
  for (const { polygon } of tile.objectGroup.objects) {
    shapes.addObject(Object.assign(new MapObject(), { shape: MapObject.Polygon, polygon }));
  }
  shapes.addObject(hitBox);
  tile.objectGroup = shapes;
  tileset.addWangSet("paths", WangSet.Edge).colorCount = 2;
}

/** @param {TileMap} map */
function edit(map) {
  const painting = map.layerAt(0).edit();
  painting.setTile(0, 0, map.tilesets[0].tile(46));
  painting.apply();
  tiled.trigger("Save");
  editTileset(tiled.open(map.tilesets[0].fileName));
  tiled.trigger("Save");
  tiled.trigger("Quit");
}

tiled.assetOpened.connect((asset) => {
  if (asset.isTileMap) Qt.callLater(() => edit(asset));
});
