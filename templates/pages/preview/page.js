// The page as a whole: its controls, and what it does when given a pack.

import { Board } from "./board.js";
import { create, element, input, penOf, reset, write } from "./dom.js";
import { Explorer } from "./explorer.js";
import { listen } from "./gestures.js";
import { SIZES, samplesFor } from "./samples.js";
import { Stage } from "./stage.js";
/** @import { Terrain } from "./data.js" */
/** @import { Tiles } from "./tiles.js" */

export class Page {
  /** The request for the next step of the animations. */
  nextStep = 0;

  /** @param {Tiles} tiles */
  constructor(tiles) {
    this.brush = tiles.pack.terrains[0];
    this.stage = new Stage(tiles, new Board());
    this.explorer = new Explorer(tiles, this.brush);
    input("play").checked = !matchMedia("(prefers-reduced-motion)").matches;
    this.connectControls();
    listen(this);
  }

  /**
   * @param {Tiles} tiles
   * @param {Board} board One with nothing for these terrains is given the first sample.
   */
  show(tiles, board) {
    const { stage, explorer } = this;
    const { name, about, terrains, matching } = tiles.pack;
    const isAnother = board !== stage.board;
    const namesake = (/** @type {Terrain} */ old) =>
      terrains.find((terrain) => !isAnother && terrain.name === old.name) ??
      terrains.findLast(({ base }) => base !== null) ?? terrains[0];
    if (isAnother || matching !== stage.tiles.pack.matching) input("four").checked = matching === "sides";
    if (isAnother) {
      stage.isFitted = true;
      explorer.at = null;
    }
    this.brush = namesake(this.brush);
    Object.assign(explorer, { tiles, terrain: namesake(explorer.terrain) });
    Object.assign(stage, { tiles, board });
    board.terrains = terrains;
    document.title = name;
    write("name", name);
    write("about", about);
    element("brushes").replaceChildren(...terrains.map((terrain, place) => this.chipFor(terrain, place)));
    element("playing").hidden = terrains.every(({ frameMs }) => frameMs.length < 2);

    const samples = samplesFor(stage, this.brush);
    element("sample").replaceChildren(new Option("Samples", ""), ...[...samples.keys()].map((key) => new Option(key)));
    const isPainted = board.done.length || terrains.some((terrain) => board.grid.layers.has(terrain.name));
    if (!isPainted) [...samples.values()][0]();
    stage.laidOut = undefined;
    this.refresh();
    this.animate();
    explorer.show();
  }

  /**
   * @param {Terrain} terrain
   * @param {number} place
   */
  chipFor(terrain, place) {
    const { tiles } = this.stage;
    const onclick = () => {
      this.brush = this.explorer.terrain = terrain;
      input("erase").checked = false;
      this.explorer.choose(this.explorer.raw);
    };
    const radio = create("input", { type: "radio", name: "brush", checked: terrain === this.brush, onclick });
    const pen = penOf(create("canvas", {}));
    const [width, height] = tiles.pack.tile.map((side) => Math.min(side, 256));
    reset(pen, width, height);
    tiles.draw(pen, place, tiles.cellAt(() => true, 0, 0), 0, [0, 0, width, height]);
    return create("label", { className: "chip" }, radio, pen.canvas, terrain.name);
  }

  connectControls() {
    const { stage } = this;
    element("undo").onclick = () => this.travel(true);
    element("redo").onclick = () => this.travel(false);
    ["out", "fit", "in"].forEach((id, place) => (element(id).onclick = () => stage.zoom(place - 1)));
    input("grid").onchange = () => element("cells").classList.toggle("grid", input("grid").checked);
    input("sample").onchange = () => {
      samplesFor(stage, this.brush).get(input("sample").value)?.();
      this.refresh();
    };
    input("size").onchange = () => {
      const [width, height] = input("size").value.split("×").map(Number);
      stage.board.resize(width, height);
      stage.isFitted = true;
      this.refresh();
    };
    const showBackdrop = () => {
      const { value } = input("backdrop");
      input("colour").hidden = value !== "plain";
      document.body.style.setProperty("--backdrop", value === "plain" ? input("colour").value : `var(--${value})`);
    };
    input("backdrop").onchange = input("colour").oninput = showBackdrop;
    showBackdrop();
    stage.box.onscroll = () => stage.follow();
    new ResizeObserver(() => stage.layOut()).observe(element("frame"));
  }

  /** Brings the map and its controls up to date with the board. */
  refresh() {
    const { board: { grid, done, undone, dirty }, laidOut } = this.stage;
    // Once the map is no longer the sample, the same sample can be chosen again.
    if (grid === laidOut && dirty.size) input("sample").value = "";
    if (grid !== laidOut) {
      const own = `${grid.width}×${grid.height}`;
      const sizes = new Set([...SIZES.map((size) => size.join("×")), own]);
      element("size").replaceChildren(...[...sizes].map((size) => new Option(size, size, false, size === own)));
    }
    input("undo").disabled = !done.length;
    input("redo").disabled = !undone.length;
    this.stage.refresh();
  }

  /** @param {boolean} isBack */
  travel(isBack) {
    this.stage.board.travel(isBack);
    input("sample").value = "";
    this.refresh();
  }

  /**
   * Shows a cell of the map in the explorer, and says whether it holds anything.
   * @param {number} x
   * @param {number} y
   */
  inspect(x, y) {
    const { board } = this.stage;
    const terrain = board.topAt(x, y);
    if (terrain) this.explorer.inspect(terrain, board.holds(terrain), x, y);
    return Boolean(terrain);
  }

  animate() {
    cancelAnimationFrame(this.nextStep);
    this.stage.play(input("play").checked ? performance.now() : 0);
    if (!element("playing").hidden) this.nextStep = requestAnimationFrame(() => this.animate());
  }
}
