// Reaching the page's elements. Users' text enters the page only as text nodes.

/** @import { Rect } from "./data.js" */

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (element(id));

/** @param {HTMLElement} canvas */
export const penOf = (canvas) =>
  /** @type {CanvasRenderingContext2D} */ (/** @type {HTMLCanvasElement} */ (canvas).getContext("2d"));

/**
 * @param {string} tag
 * @param {Partial<HTMLInputElement>} properties
 * @param {(Node | string)[]} children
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
 * Shows part of a picture in an SVG, dimmed but for some rectangles.
 * @param {string} id
 * @param {{ url: string, place: Rect, view: Rect, lit: Rect[] }} figure
 */
export function showFigure(id, { url, place, view, lit }) {
  const [image, veil, lights] = element(id).children;
  const [x, y, width, height] = place;
  element(id).setAttribute("viewBox", view.join(" "));
  for (const [name, value] of Object.entries({ href: url, x, y, width, height })) {
    if (image.getAttribute(name) !== `${value}`) image.setAttribute(name, `${value}`);
  }
  veil.setAttribute("d", outline([place, ...lit]));
  lights.setAttribute("d", outline(lit));
}
