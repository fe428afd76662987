// Where the pixels of the sheets were copied from, by the list that Rust gives, and the way back.

/** @import { Piece, Point, Rect } from "../types.js" */
/** @typedef {{ file: string, frame: number, x: number, y: number }} Dot A pixel of the art. */

/**
 * @param {Rect} rect
 * @param {number} x
 * @param {number} y
 */
export const covers = ([left, top, width, height], x, y) =>
  x >= left && y >= top && x < left + width && y < top + height;

/**
 * The piece that holds a pixel of a sheet, and the pixel of the art that shows there.
 * @param {Piece[]} pieces
 * @param {Point} pixel
 * @returns {{ piece: Piece, dot: Dot } | undefined}
 */
export function sourceOf(pieces, [x, y]) {
  for (const piece of pieces) {
    const place = piece.places.find((corner) => covers([...corner, ...piece.size], x, y));
    if (!place) continue;
    const { file, frame, start, across, down, scale } = piece;
    const [column, row] = [Math.floor((x - place[0]) / scale), Math.floor((y - place[1]) / scale)];
    const [fromX, fromY] = start.map((at, axis) => at + column * across[axis] + row * down[axis]);
    return { piece, dot: { file, frame, x: fromX, y: fromY } };
  }
}

/**
 * @param {Piece} piece
 * @param {Dot} dot
 */
export const holdsDot = (piece, { file, frame, x, y }) =>
  piece.file === file && piece.frame === frame && covers(piece.area, x, y);

/**
 * Every square of a sheet that shows a pixel of the art.
 * @param {Piece[]} pieces
 * @param {Dot} dot
 * @returns {Rect[]}
 */
export function copiesOf(pieces, dot) {
  return pieces
    .filter((piece) => holdsDot(piece, dot))
    .flatMap(({ start, across, down, scale, places }) => {
      const [column, row] = [across, down].map((step) => (dot.x - start[0]) * step[0] + (dot.y - start[1]) * step[1]);
      return places.map(([x, y]) => /** @type {Rect} */ ([x + column * scale, y + row * scale, scale, scale]));
    });
}

/**
 * The copies of some pieces that lie in one tile of a sheet, from the tile's top left.
 * @param {Piece[]} pieces
 * @param {Rect} tile
 * @returns {{ piece: Piece, part: Rect }[]}
 */
export function partsOf(pieces, tile) {
  return pieces.flatMap((piece) =>
    piece.places
      .filter((place) => covers(tile, ...place))
      .map(([x, y]) => ({ piece, part: /** @type {Rect} */ ([x - tile[0], y - tile[1], ...piece.size]) })),
  );
}
