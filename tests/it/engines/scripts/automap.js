// Runs Automapping on the map that Tiled is started with, saves the result beside it as level.tmx, and quits.
// Automapping needs the whole editor, so this is an extension.

/* global FileInfo, Qt, tiled */

/** @param {TileMap} map */
function automap(map) {
  map.autoMap();
  tiled.mapFormat("tmx").write(map, `${FileInfo.path(map.fileName)}/level.tmx`);
  // Quitting would otherwise ask about saving.
  while (map.modified) map.undo();
  Qt.callLater(() => tiled.trigger("Quit"));
}

tiled.assetOpened.connect((asset) => {
  if (asset.isTileMap) automap(asset);
});
