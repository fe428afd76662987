// The maps to start from.

/** @import { Terrain } from "../types.js" */
/** @import { Stage } from "./stage.js" */

export const SIZES = [
  [24, 16],
  [40, 26],
  [64, 64],
  [128, 128],
];

/**
 * Each sample's name, and the function that paints it.
 * @param {Stage} stage
 * @param {Terrain} brush
 */
export function samplesFor(stage, brush) {
  const {
    board,
    tiles: { pack },
  } = stage;

  /**
   * Clears a map that is large enough for a shape, and returns what paints the shape's cells in its middle.
   * @param {number} across
   * @param {number} down
   * @returns {(terrain: Terrain, index: number) => void}
   */
  function start(across, down) {
    const [width, height] = board.cells.width
      ? [Math.max(board.cells.width, across), Math.max(board.cells.height, down)]
      : stage.roomAround([across, down]);
    const [left, top] = [(width - across) >> 1, (height - down) >> 1];
    board.clear(width, height);
    return (terrain, index) => board.set(terrain, left + (index % across), top + Math.floor(index / across), 1);
  }

  /** @param {number} share Of the cells. */
  function scatter(share) {
    const { width, height } = board.cells;
    board.clear(width, height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) if (Math.random() < share) board.set(brush, x, y, 1);
    }
  }

  /** @type {Map<string, () => void>} */
  const samples = new Map();
  const { example } = pack;
  if (example) {
    samples.set("Every terrain", () => {
      const put = start(...example);
      for (const terrain of pack.terrains) for (const index of terrain.example) put(terrain, index);
    });
  }
  for (const { name, rows } of pack.samples) {
    samples.set(name, () => {
      const put = start(rows[0].length, rows.length);
      [...rows.join("")].forEach((cell, index) => cell === "#" && put(brush, index));
    });
  }
  return samples
    .set("Random", () => scatter(0.7))
    .set("Filled", () => scatter(1))
    .set("Empty", () => scatter(0));
}
