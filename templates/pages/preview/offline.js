// Starts the page on the pack that is written into it.

import { Board } from "./board.js";
import { element, write } from "./dom.js";
import { Page } from "./page.js";
import { Tiles } from "./tiles.js";

Tiles.load(JSON.parse(element("pack").textContent)).then(
  (tiles) => new Page(tiles).show(tiles, new Board()),
  () => {
    write("errors", "The sheets are too large for this browser.");
    element("errors").hidden = false;
  },
);
