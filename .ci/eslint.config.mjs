// ESLint for all the repository's JavaScript. Paths start at the repository's top, from which .ci/pages runs it.

import js from "@eslint/js";
import globals from "globals";

const TILED = ["tiled", "Qt", "TileMap", "TileLayer", "Tile", "Tileset", "WangSet", "TextFile", "BinaryFile", "File", "FileInfo", "Image", "MapObject", "ObjectGroup", "console", "__filename"];

export default [
  { ignores: ["target/", "out/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["templates/pages/**"], languageOptions: { globals: globals.browser } },
  // These run in Node, and hand functions to the browser.
  { files: ["tests/browser/**", "benches/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["tests/it/engines/**"],
    languageOptions: { globals: Object.fromEntries(TILED.map((name) => [name, "readonly"])) },
  },
];
