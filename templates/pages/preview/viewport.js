// A picture that can be zoomed and scrolled: a box, and in it a world with a canvas and an SVG of marks.

import { element, overlap, write } from "./dom.js";
/** @import { Point, Rect } from "../types.js" */
/** @typedef {{ clientX: number, clientY: number }} Pointing A point of the window. */

/** In the screen's own pixels for each of the art's, so that all come out the same size. */
const ZOOMS = [256, 64, 32, 16, 12, 8, 6, 4, 3, 2]
  .map((part) => 1 / part)
  .concat(1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64);
/** Browsers lay out nothing much wider. */
const WIDEST = 2 ** 22;

export class Viewport {
  /** A place in ZOOMS. */
  level = 0;
  isFitted = true;
  /**
   * The pixels that there are to see.
   * @type {Rect}
   */
  bounds = [0, 0, 1, 1];
  /**
   * The box's, as it was last seen.
   * @type {Point | undefined}
   */
  size;
  /** Called when other pixels have come into view. */
  onMove = () => {};

  /** @param {string} id The box's. The ids of its parts and buttons start with it. */
  constructor(id) {
    this.id = id;
    this.box = element(id);
    this.world = element(`${id}-world`);
    ["out", "fit", "in"].forEach((name, place) => (element(`${id}-${name}`).onclick = () => this.zoomBy(place - 1)));
    this.box.onscroll = () => this.onMove();
    new ResizeObserver(() => this.resize()).observe(this.box, { box: "border-box" });
  }

  /** Keeps the same pixel in the middle when the box changes its size. */
  resize() {
    const {
      box,
      box: { offsetWidth: width, offsetHeight: height },
    } = this;
    if (!width) return;
    const [oldWidth, oldHeight] = this.size ?? [width, height];
    const [left, top] = [
      Math.min(oldWidth, this.world.offsetWidth) - width,
      Math.min(oldHeight, this.world.offsetHeight) - height,
    ];
    box.scrollBy(Math.max(left, 0) / 2, Math.max(top, 0) / 2);
    this.layOut();
  }

  get zoom() {
    return ZOOMS[this.level];
  }

  /** The page's pixels for each of the art's. */
  get scale() {
    return this.zoom / devicePixelRatio;
  }

  /**
   * The highest level at which so many pixels can be seen.
   * @param {number} width
   * @param {number} height
   */
  levelFor(width, height) {
    const most = Math.min(this.box.offsetWidth / width, this.box.offsetHeight / height) * devicePixelRatio;
    return Math.max(
      0,
      ZOOMS.findLastIndex((zoom) => zoom <= most),
    );
  }

  /**
   * The page's pixels for each of the art's when so many are fitted.
   * @param {number} width
   * @param {number} height
   */
  scaleFor(width, height) {
    return ZOOMS[this.levelFor(width, height)] / devicePixelRatio;
  }

  layOut(bounds = this.bounds) {
    const [, , width, height] = (this.bounds = bounds);
    const fits = this.levelFor(width, height);
    const most = ZOOMS.findLastIndex((zoom) => zoom * Math.max(width, height) <= WIDEST);
    this.level = Math.max(0, this.isFitted ? fits : Math.min(Math.max(this.level, fits - 2), most));
    write(`${this.id}-fit`, this.zoom < 1 ? `1/${Math.round(1 / this.zoom)}×` : `${this.zoom}×`);
    Object.assign(this.world.style, { width: `${width * this.scale}px`, height: `${height * this.scale}px` });
    this.world.querySelector("svg")?.setAttribute("viewBox", bounds.join(" "));
    this.size = [this.box.offsetWidth, this.box.offsetHeight];
    this.onMove();
  }

  /**
   * Lays an element over some pixels.
   * @param {HTMLElement} child
   * @param {Rect} rect
   */
  place(child, [x, y, ...size]) {
    const lengths = [x - this.bounds[0], y - this.bounds[1], ...size];
    const [left, top, width, height] = lengths.map((length) => `${length * this.scale}px`);
    Object.assign(child.style, { left, top, width, height });
  }

  /** The pixels in view. */
  visible() {
    const { box, scale, bounds } = this;
    const [left, top] = [bounds[0] + box.scrollLeft / scale, bounds[1] + box.scrollTop / scale];
    return overlap(bounds, [left, top, box.offsetWidth / scale, box.offsetHeight / scale]);
  }

  /**
   * @param {Pointing} point
   * @returns {Point} With fractions.
   */
  pixelAt({ clientX, clientY }) {
    const { x, y } = this.world.getBoundingClientRect();
    return [this.bounds[0] + (clientX - x) / this.scale, this.bounds[1] + (clientY - y) / this.scale];
  }

  /** @returns {Pointing} */
  get middle() {
    const { x, y, width, height } = this.box.getBoundingClientRect();
    return { clientX: x + width / 2, clientY: y + height / 2 };
  }

  /**
   * Keeps a point of the window over the same pixel.
   * @param {number} steps 0 fits the whole picture.
   */
  zoomBy(steps, pivot = this.middle) {
    const pixel = this.pixelAt(pivot);
    this.isFitted = !steps;
    this.level = Math.min(this.level + steps, ZOOMS.length - 1);
    this.layOut();
    this.bring(pixel, pivot);
  }

  /**
   * Zooms in until each pixel of the art takes at least so many of the page's.
   * @param {number} scale
   */
  enlarge(scale) {
    const level = ZOOMS.findIndex((zoom) => zoom / devicePixelRatio >= scale);
    if (level > this.level) this.zoomBy(level - this.level);
  }

  /**
   * Zooms and scrolls so that some pixels fill the box.
   * @param {Rect} rect
   */
  frame([x, y, width, height]) {
    this.level = this.levelFor(width, height);
    this.isFitted = this.level <= this.levelFor(this.bounds[2], this.bounds[3]);
    this.layOut();
    this.bring([x + width / 2, y + height / 2], this.middle);
  }

  /**
   * Scrolls a pixel to a point of the window.
   * @param {Point} pixel
   * @param {Pointing} point
   */
  bring([x, y], point) {
    const [nowX, nowY] = this.pixelAt(point);
    this.box.scrollBy((x - nowX) * this.scale, (y - nowY) * this.scale);
    this.onMove();
  }
}
