// A light that moves over the map, for terrains that have a normal map.

import { create, element, penOf, reset } from "../preview/dom.js";
import { decode } from "../preview/tiles.js";
/** @import { Point } from "../types.js" */
/** @import { Stage } from "../preview/stage.js" */

/** How bright a pixel is that the light does not reach. */
const AMBIENT = 0.25;
/** In the widths of cells: how high the light hangs, and how far away it has half its strength. */
const [LIGHT_HEIGHT, LIGHT_REACH] = [1.5, 5];

export class Light {
  box = create("input", { type: "checkbox", id: "light", autocomplete: "off", onchange: () => this.redraw() });
  chip = create("label", { className: "chip", hidden: true }, this.box, "Light");
  /** It holds the map as it looks in the light, and covers the plain one. */
  pen = penOf(create("canvas", { id: "lit-map", hidden: true }));
  /** @type {(ImageBitmap | undefined)[]} */
  bitmaps = [];
  /** @type {ImageData | undefined} */
  normals;
  /** @type {Point | undefined} */
  at;
  nextStep = 0;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    element("play-chip").after(this.chip);
    element("map").after(this.pen.canvas);
    stage.viewport.world.addEventListener("pointermove", (event) => (this.at = stage.viewport.pixelAt(event)));
    stage.viewport.box.addEventListener("keyup", () => {
      const { x, y, width, height } = element("stage-cursor").getBoundingClientRect();
      if (width) this.at = stage.viewport.pixelAt({ clientX: x + width / 2, clientY: y + height / 2 });
    });
  }

  /** Takes up the stage's sheets. */
  async load() {
    const { tiles } = this.stage;
    const bitmaps = await Promise.all(tiles.pack.sheets.map(({ normal }) => (normal ? decode(normal) : undefined)));
    if (tiles !== this.stage.tiles) return;
    this.bitmaps = bitmaps;
    this.chip.hidden = !bitmaps.some(Boolean);
    this.redraw();
  }

  /** Says that other tiles are in view. */
  redraw() {
    this.normals = undefined;
    this.pen.canvas.hidden = this.chip.hidden || !this.box.checked;
    cancelAnimationFrame(this.nextStep);
    if (!this.pen.canvas.hidden) this.nextStep = requestAnimationFrame(() => this.shine());
  }

  /** @param {string} [last] What the last picture showed, so that a still light on a still map costs nothing. */
  shine(last) {
    const { stage, pen } = this;
    const now = `${this.at} ${stage.tiles.frames} ${stage.staleBands} ${stage.viewport.level}`;
    this.nextStep = requestAnimationFrame(() => this.shine(now));
    const { width, height } = stage.pen.canvas;
    if (now === last || !width || !height) return;
    if (!this.normals || !element("play-chip").hidden) {
      reset(pen, width, height);
      stage.draw(stage.view, pen, stage.view, stage.shrink, this.bitmaps);
      this.normals = pen.getImageData(0, 0, width, height);
    }
    stage.viewport.place(pen.canvas, stage.view);
    pen.putImageData(this.lit(stage.pen.getImageData(0, 0, width, height), this.normals.data), 0, 0);
  }

  /**
   * Green points up in a normal map, as in Godot and Unity. A pixel with no normal faces the viewer.
   * @param {ImageData} image
   * @param {Uint8ClampedArray} normals
   */
  lit(image, normals) {
    const { view, shrink, tiles } = this.stage;
    const { data, width, height } = image;
    const [lightX, lightY] = this.at?.map((at, axis) => (at - view[axis]) * shrink) ?? [width / 2, height / 2];
    const cell = tiles.pack.sheets[0].tile[0] * shrink;
    for (let at = 0; at < data.length; at += 4) {
      if (!data[at + 3]) continue;
      const right = (lightX - ((at >> 2) % width)) / cell;
      const up = (Math.floor((at >> 2) / width) - lightY) / cell;
      const squared = right * right + up * up + LIGHT_HEIGHT * LIGHT_HEIGHT;
      const toward = normals[at + 3]
        ? (right * (normals[at] - 128) + up * (normals[at + 1] - 128) + LIGHT_HEIGHT * (normals[at + 2] - 128)) / 127
        : LIGHT_HEIGHT;
      const brightness = AMBIENT + (1.2 * Math.max(toward, 0)) / Math.sqrt(squared) / (1 + squared / LIGHT_REACH ** 2);
      for (let channel = at; channel < at + 3; channel++) data[channel] *= brightness;
    }
    return image;
  }
}
