// The map with its controls and its explorer, and what they do when given a pack.

import { Board } from "./board.js";
import { Brush } from "./brush.js";
import { around, create, element, input, penOf, reset } from "./dom.js";
import { Explorer } from "./explorer.js";
import { Gestures } from "./gestures.js";
import { SIZES, samplesFor } from "./samples.js";
import { Stage } from "./stage.js";
/** @import { Terrain } from "../types.js" */
/** @import { UndoHistory } from "./history.js" */
/** @import { Tiles } from "./tiles.js" */

/** A map opens with cells at least this wide on the page, under a finger and under a mouse. */
const LEAST_CELL = matchMedia("(pointer: coarse)").matches ? 24 : 12;
/** A stage that is narrower than this opens with a small sample. */
const NARROW = 480;

export class Painter {
  /** The request for the next picture on the screen. */
  nextStep = 0;
  /** Called when something else is painted on the board. */
  onPaint = () => {};

  /**
   * @param {Tiles} tiles
   * @param {UndoHistory} history
   * @param {() => boolean} erases Whether the user has chosen to erase.
   */
  constructor(tiles, history, erases) {
    this.history = history;
    this.terrain = tiles.pack.terrains[0];
    const board = new Board();
    board.adopt(tiles.pack.terrains);
    this.stage = new Stage(tiles, board);
    this.explorer = new Explorer(tiles);
    this.brush = new Brush(this, erases);
    this.gestures = new Gestures(this.stage.viewport, history, this.brush);
    input("play").checked = !matchMedia("(prefers-reduced-motion)").matches;
    this.connectControls();
  }

  /**
   * @param {Tiles} tiles
   * @param {Board} board One that was never painted is given the first sample.
   */
  show(tiles, board) {
    const { stage, explorer } = this;
    const { terrains, sheets } = tiles.pack;
    const isAnother = board !== stage.board;
    const newcomer = terrains.find(({ id }) => board.terrains.every((old) => old.id !== id));
    const kept = isAnother ? undefined : (terrains.find(({ id }) => id === this.terrain.id) ?? newcomer);
    board.adopt(terrains);
    Object.assign(stage, { tiles, board });
    explorer.tiles = tiles;
    this.terrain =
      kept ?? terrains.findLast(({ base }) => base !== null) ?? terrains[tiles.layerOf(0).floor] ?? terrains[0];
    element("play-chip").hidden = sheets.every(({ frameMs }) => frameMs.length < 2);
    element("collision-chip").hidden = sheets.every((sheet) => sheet.tiles.every(({ shapes }) => !shapes));

    const samples = samplesFor(stage, this.terrain);
    element("sample").replaceChildren(new Option("Samples", ""), ...[...samples.keys()].map((key) => new Option(key)));
    const isNarrow = stage.viewport.box.offsetWidth < NARROW;
    const first = isNarrow ? samples.get(tiles.pack.samples.at(-1)?.name ?? "") : [...samples.values()][0];
    const opens = isAnother || !board.cells.width;
    if (!board.cells.width) first?.();
    if (opens) stage.viewport.isFitted = true;
    tiles.seek(this.now);
    this.redraw();
    const least = LEAST_CELL / around(tiles.outlineOf([0, 0, 1, 1]))[2];
    if (opens) stage.viewport.enlarge(Math.max(least, stage.scaleFor(board.cells.width, board.cells.height)));
    this.choose(this.terrain);
    this.animate();
  }

  /** @param {Terrain} terrain The one to paint with. */
  choose(terrain) {
    const { tiles } = this.stage;
    this.terrain = terrain;
    this.brush.inspected = "";
    this.explorer.choose(tiles.layerOf(tiles.pack.terrains.indexOf(terrain)));
  }

  /**
   * A picture of one cell in the middle of a terrain.
   * @param {number} terrain
   */
  swatchOf(terrain) {
    const { tiles } = this.stage;
    const [pen, layer] = [penOf(create("canvas", {})), tiles.layerOf(terrain)];
    const view = around(tiles.outlineOf([0, 0, 1, 1]));
    const scale = Math.min(2, 128 / view[2]);
    reset(pen, view[2] * scale, view[3] * scale);
    tiles.sketch(pen, layer, () => layer.terrains.indexOf(terrain) + 1, [0, 0, 1, 1], view);
    return pen.canvas;
  }

  connectControls() {
    const { stage } = this;
    input("collision").onchange = () => stage.showMarks();
    input("sample").onchange = () => {
      const { value } = input("sample");
      this.edit(() => samplesFor(stage, this.terrain).get(value)?.());
      input("sample").value = value;
    };
    input("size").onchange = () => {
      const [width, height] = input("size").value.split("×").map(Number);
      stage.viewport.isFitted = true;
      this.edit(() => (stage.board.cells = { ...stage.board.cells, width, height }));
    };
    const showBackdrop = () => {
      const { value } = input("backdrop");
      input("backdrop-colour").hidden = value !== "plain";
      document.body.style.setProperty(
        "--backdrop",
        value === "plain" ? input("backdrop-colour").value : `var(--${value})`,
      );
    };
    input("backdrop").onchange = input("backdrop-colour").oninput = showBackdrop;
    showBackdrop();
  }

  /** @param {() => unknown} change To the board, as one step of the history. */
  edit(change) {
    this.stage.board.begin();
    change();
    this.remember();
    this.redraw();
  }

  /** Ends an edit of the board. */
  remember() {
    const { board } = this.stage;
    if (!board.isEdited) return;
    let other = board.before;
    board.isUsersOwn = true;
    this.history.add(() => {
      [board.cells, other] = [other, board.cells];
      this.redraw();
      this.onPaint();
    });
    // Once the map is no longer the sample, the same sample can be chosen again.
    input("sample").value = "";
    this.onPaint();
  }

  /** Brings the map and its controls up to date with the board. */
  redraw() {
    const {
      explorer,
      stage,
      stage: { board },
    } = this;
    const own = `${board.cells.width}×${board.cells.height}`;
    // A size stays in the list once it was there, so that the arrow keys lead back to it.
    const listed = [...element("size").children].map((option) => option.textContent);
    const sizes = [...new Set([...listed, ...SIZES.map((size) => size.join("×")), own])];
    sizes.sort((a, b) => parseInt(a) - parseInt(b));
    if (sizes.length > listed.length) element("size").replaceChildren(...sizes.map((size) => new Option(size)));
    input("size").value = own;
    input("sample").value = "";
    stage.layOut();
    if (explorer.at && stage.tiles.pack.layers.includes(explorer.layer)) {
      explorer.inspect(explorer.layer, board.digits(explorer.layer), explorer.at);
    }
  }

  /** The time to show the animations at. */
  get now() {
    return input("play").checked ? performance.now() : 0;
  }

  /** Keeps drawing for as long as anything moves or is out of date. */
  animate() {
    const { stage } = this;
    cancelAnimationFrame(this.nextStep);
    if (stage.tiles.seek(this.now)) stage.outdate();
    stage.catchUp();
    if (stage.staleBands || !element("play-chip").hidden) this.nextStep = requestAnimationFrame(() => this.animate());
  }
}
