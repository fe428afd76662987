// Reaching the page's elements. Users' text enters the page only as text nodes.

/** @import { Point, Rect } from "../types.js" */

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (element(id));

/** @param {HTMLElement} canvas */
export const penOf = (canvas) =>
  /** @type {CanvasRenderingContext2D} */ (/** @type {HTMLCanvasElement} */ (canvas).getContext("2d"));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function create(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Leaves the same text alone, so that a screen reader does not repeat it.
 * @param {string} id
 * @param {string | number} text
 */
export function write(id, text) {
  if (element(id).textContent !== `${text}`) element(id).textContent = `${text}`;
}

/**
 * Resizes and clears a canvas.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} width
 * @param {number} height
 */
export function reset(pen, width, height) {
  Object.assign(pen.canvas, { width, height });
  pen.imageSmoothingEnabled = false;
}

/**
 * Rectangles as an SVG path, each once.
 * @param {Rect[]} rects
 */
export const outline = (rects) => [...new Set(rects.map(([x, y, w, h]) => `M${x} ${y}h${w}v${h}h${-w}z`))].join("");

/**
 * A polygon as an SVG path.
 * @param {Point[]} points
 */
export const polygon = (points) => `M${points.join("L")}z`;

/**
 * Gives an SVG path its shape.
 * @param {string} id
 * @param {string} path
 */
export function trace(id, path) {
  if (element(id).getAttribute("d") !== path) element(id).setAttribute("d", path);
}

/**
 * The smallest rectangle that holds some points.
 * @param {Point[]} points
 * @returns {Rect}
 */
export function around(points) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points)
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  return [left, top, right - left, bottom - top];
}

/**
 * Clockwise from the top left.
 * @param {Rect} rect
 * @returns {Point[]}
 */
export const cornersOf = ([x, y, w, h]) => [
  [x, y],
  [x + w, y],
  [x + w, y + h],
  [x, y + h],
];

/**
 * The whole pixels that two rectangles share. Its width or height is 0 if there are none.
 * @param {Rect} a
 * @param {Rect} b
 * @returns {Rect}
 */
export function overlap(a, b) {
  const [left, top] = [0, 1].map((axis) => Math.floor(Math.max(a[axis], b[axis])));
  const [right, bottom] = [0, 1].map((axis) => Math.ceil(Math.min(a[axis] + a[axis + 2], b[axis] + b[axis + 2])));
  return [left, top, Math.max(right - left, 0), Math.max(bottom - top, 0)];
}
