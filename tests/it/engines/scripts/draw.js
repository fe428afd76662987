// Does what AutoMap While Drawing does: it stamps or erases one cell of the first layer at a time, and runs Automapping
// on just that cell. The strokes are in strokes.json beside the map, and the result goes to level.tmx.

/* global FileInfo, Qt, TextFile, tiled */

/** @param {TileMap} map */
function draw(map) {
  const folder = FileInfo.path(map.fileName);
  for (const [x, y, isTerrain] of JSON.parse(new TextFile(`${folder}/strokes.json`, TextFile.ReadOnly).readAll())) {
    const edit = map.layerAt(0).edit();
    edit.setTile(x, y, isTerrain ? map.tilesets[0].tile(0) : null);
    edit.apply();
    map.autoMap(Qt.rect(x, y, 1, 1));
  }
  tiled.mapFormat("tmx").write(map, `${folder}/level.tmx`);
  // Quitting would otherwise ask about saving.
  while (map.modified) map.undo();
  Qt.callLater(() => tiled.trigger("Quit"));
}

tiled.assetOpened.connect((asset) => {
  if (asset.isTileMap) draw(asset);
});
