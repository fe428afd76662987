// Starts a pack's own page on the tiles that are written into it.

import { Board } from "./board.js";
import { create, element, input, write } from "./dom.js";
import { UndoHistory } from "./history.js";
import { Painter } from "./painter.js";
import { Tiles } from "./tiles.js";

/** @param {Tiles} tiles */
function startPainting(tiles) {
  const { name, about, terrains } = tiles.pack;
  write("name", name);
  write("about", about);
  const painter = new Painter(tiles, new UndoHistory(), () => input("erase").checked);
  const radios = terrains.map((terrain) => {
    const onclick = () => {
      input("erase").checked = false;
      painter.choose(terrain);
    };
    return create("input", { type: "radio", name: "brush", autocomplete: "off", onclick });
  });
  for (const [place, radio] of radios.entries()) {
    element("brushes").append(
      create("label", { className: "chip" }, radio, painter.swatchOf(place), terrains[place].name),
    );
  }
  painter.show(tiles, new Board());
  radios[terrains.indexOf(painter.terrain)].checked = true;
}

Tiles.load(JSON.parse(element("pack").textContent)).then(startPainting, () =>
  write("about", "The sheets are too large for this browser."),
);
