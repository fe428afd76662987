// Working on a viewport with a mouse, a pen, fingers or the keyboard, whichever tool is in hand.

import { element, trace } from "./dom.js";
/** @import { Point } from "../types.js" */
/** @import { UndoHistory } from "./history.js" */
/** @import { Pointing, Viewport } from "./viewport.js" */

/**
 * A tool works on spots, which are cells for one and pixels for another.
 * @typedef {object} Tool
 * @property {(pixel: Point) => Point} spotAt
 * @property {(spot: Point) => string} outlineOf An SVG path, which is empty for a spot that is off the picture.
 * @property {(spot: Point, intent: "use" | "erase" | "flip") => void} begin
 * @property {(spots: Point[]) => void} touch
 * @property {(isKept: boolean) => void} end
 * @property {(spot: Point, pixel?: Point) => void} point
 */

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number | undefined>} */
const ZOOM_KEYS = { "+": 1, "=": 1, "-": -1, 0: 0 };
/** How much two fingers must part for a step of zoom. */
const PINCH = 1.3;

/**
 * Every spot on the way, since a fast pointer skips some.
 * @param {Point} from
 * @param {Point} to
 * @returns {Point[]}
 */
function spotsBetween([x, y], [toX, toY]) {
  const steps = Math.max(1, Math.abs(toX - x), Math.abs(toY - y));
  const share = (/** @type {number} */ length, /** @type {number} */ step) => Math.round((length * (step + 1)) / steps);
  return Array.from({ length: steps }, (_, step) => [x + share(toX - x, step), y + share(toY - y, step)]);
}

export class Gestures {
  /** @type {Point} */
  cursor = [0, 0];
  /**
   * The pointer that is making a stroke.
   * @type {number | null}
   */
  stroking = null;
  /** @type {Map<number, Pointing>} */
  fingers = new Map();
  /** How far apart two fingers were at the last step of zoom. */
  spread = 0;
  wheeled = 0;

  /**
   * @param {Viewport} viewport
   * @param {UndoHistory} history
   * @param {Tool} tool
   */
  constructor(viewport, history, tool) {
    this.viewport = viewport;
    this.history = history;
    this.tool = tool;
    const { box, world } = viewport;
    world.oncontextmenu = (event) => event.preventDefault();
    world.onpointerdown = (event) => this.press(event);
    world.onpointermove = (event) => this.move(event);
    world.onpointerup = world.onpointercancel = (event) => {
      this.fingers.delete(event.pointerId);
      this.finish(event.type === "pointerup");
    };
    world.onpointerleave = box.onblur = () => trace(`${viewport.id}-cursor`, "");
    box.onkeydown = (event) => this.type(event);
    box.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  /**
   * Takes up another tool, with the cursor in the middle of the view.
   * @param {Tool} tool
   */
  take(tool) {
    if (tool === this.tool) return;
    this.finish(true);
    this.tool = tool;
    this.cursor = [-1e6, -1e6];
  }

  /**
   * @param {Point} spot
   * @param {Point} [pixel]
   */
  pointAt(spot, pixel) {
    this.cursor = spot;
    trace(`${this.viewport.id}-cursor`, this.tool.outlineOf(spot));
    this.tool.point(spot, pixel);
  }

  /** @param {PointerEvent} event */
  press(event) {
    this.viewport.world.setPointerCapture(event.pointerId);
    if (event.pointerType === "touch") this.fingers.set(event.pointerId, event);
    if (event.button === 1) return event.preventDefault();
    if (this.fingers.size > 1) {
      // A second finger means scrolling, so what the first has drawn was not meant.
      this.spread = this.grip().spread;
      return this.finish(false);
    }
    // A palm may rest on the screen while a pen draws.
    if (this.stroking !== null) return;
    const pixel = this.viewport.pixelAt(event);
    const spot = this.tool.spotAt(pixel);
    this.stroking = event.pointerId;
    this.history.isBusy = true;
    this.tool.begin(spot, event.button > 0 ? "erase" : "use");
    this.tool.touch([spot]);
    this.pointAt(spot, pixel);
  }

  /** @param {PointerEvent} event */
  move(event) {
    if (event.buttons === 4) return this.viewport.box.scrollBy(-event.movementX, -event.movementY);
    if (this.fingers.size > 1) return this.pinch(event);
    if (this.fingers.has(event.pointerId)) this.fingers.set(event.pointerId, event);
    if (this.stroking !== null && this.stroking !== event.pointerId) return;
    const pixel = this.viewport.pixelAt(event);
    const spot = this.tool.spotAt(pixel);
    if (this.stroking !== null && `${spot}` !== `${this.cursor}`) this.tool.touch(spotsBetween(this.cursor, spot));
    this.pointAt(spot, pixel);
  }

  /** @param {boolean} isKept */
  finish(isKept) {
    if (this.stroking === null) return;
    this.stroking = null;
    this.history.isBusy = false;
    this.tool.end(isKept);
  }

  /** The point between two fingers, and how far apart they are. */
  grip() {
    const [a, b] = this.fingers.values();
    const spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    return { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2, spread };
  }

  /** @param {PointerEvent} event */
  pinch(event) {
    const pixel = this.viewport.pixelAt(this.grip());
    if (this.fingers.has(event.pointerId)) this.fingers.set(event.pointerId, event);
    const grip = this.grip();
    this.viewport.bring(pixel, grip);
    if (Math.max(grip.spread / this.spread, this.spread / grip.spread) < PINCH) return;
    this.viewport.zoomBy(Math.sign(grip.spread - this.spread), grip);
    this.spread = grip.spread;
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    // A touchpad's pinch comes as many small turns.
    this.wheeled += event.deltaY;
    if (Math.abs(this.wheeled) < 30) return;
    this.viewport.zoomBy(-Math.sign(this.wheeled), event);
    this.wheeled = 0;
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || this.stroking !== null) return;
    const { tool, viewport } = this;
    const { key, shiftKey } = event;
    const [step, zoom] = [ARROWS[key], ZOOM_KEYS[key]];
    const flips = key === " " || key === "Enter";
    const deletes = key === "Delete" || key === "Backspace";
    if (zoom !== undefined) return viewport.zoomBy(zoom);
    if (!step && !flips && !deletes) return;
    event.preventDefault();
    const from = tool.outlineOf(this.cursor) ? this.cursor : tool.spotAt(viewport.pixelAt(viewport.middle));
    /** @type {Point} */
    const next = step ? [from[0] + step[0], from[1] + step[1]] : from;
    const to = tool.outlineOf(next) ? next : from;
    if (!step || shiftKey) {
      tool.begin(from, deletes ? "erase" : flips ? "flip" : "use");
      tool.touch([from, to]);
      tool.end(true);
    }
    this.pointAt(to);
    element(`${viewport.id}-cursor`).scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
