// Painting with a mouse, a finger or the keyboard.

import { element, input, write } from "./dom.js";
/** @import { Page } from "./page.js" */

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number | undefined>} */
const ZOOM_KEYS = { "+": 1, "=": 1, "-": -1, 0: 0 };

/** @param {Page} page */
export function listen(page) {
  const { stage } = page;
  const world = element("world");
  let cursor = [0, 0];
  /** @type {{ pointer: number, erases: boolean } | null} */
  let stroke = null;
  let wheeled = 0;

  /** @param {number[]} cell */
  function isOnMap([x, y]) {
    return x >= 0 && y >= 0 && x < stage.board.grid.width && y < stage.board.grid.height;
  }

  /** @param {number[]} cell */
  function pointAt(cell) {
    cursor = cell;
    element("cursor").hidden = !isOnMap(cell);
    element("cursor").style.translate = `${cell[0] * 100}% ${cell[1] * 100}%`;
    page.refresh();
    return page.inspect(cell[0], cell[1]);
  }

  /**
   * Paints every cell on the way from the cursor, since a fast pointer skips some.
   * @param {number[]} to
   * @param {boolean} erases
   */
  function drawTo(to, erases) {
    const steps = Math.max(1, ...to.map((end, axis) => Math.abs(end - cursor[axis])));
    for (let step = 1; step <= steps; step++) {
      const [x, y] = cursor.map((start, axis) => Math.round(start + ((to[axis] - start) * step) / steps));
      if (isOnMap([x, y])) stage.board.paint(erases ? null : page.brush, x, y);
    }
    pointAt(to);
  }

  /** @param {PointerEvent} event */
  const cellOf = (event) => stage.spotAt(event).map(Math.floor);

  /** @param {boolean} isKept */
  function finish(isKept) {
    if (isKept) stage.board.endStroke();
    else stage.board.cancelStroke();
    stroke = null;
    page.refresh();
  }

  world.oncontextmenu = (event) => event.preventDefault();
  world.onpointerdown = (event) => {
    // A second finger means scrolling, so what the first has painted was not meant.
    if (!event.isPrimary) return finish(false);
    world.setPointerCapture(event.pointerId);
    if (event.button === 1) return event.preventDefault();
    stroke = { pointer: event.pointerId, erases: event.button > 0 || input("erase").checked };
    stage.board.beginStroke();
    cursor = cellOf(event);
    drawTo(cursor, stroke.erases);
  };
  world.onpointermove = (event) => {
    if (event.buttons === 4) return stage.box.scrollBy(-event.movementX, -event.movementY);
    const cell = cellOf(event);
    if (`${cell}` === `${cursor}` && !element("cursor").hidden) return;
    if (stroke?.pointer === event.pointerId) drawTo(cell, stroke.erases);
    else if (!stroke) pointAt(cell);
  };
  world.onpointerup = () => finish(true);
  world.onpointercancel = () => finish(false);
  world.onpointerleave = stage.box.onblur = () => (element("cursor").hidden = true);

  stage.box.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    // A touchpad's pinch comes as many small turns.
    wheeled += event.deltaY;
    if (Math.abs(wheeled) < 30) return;
    stage.zoom(-Math.sign(wheeled), event);
    wheeled = 0;
  }, { passive: false });

  stage.box.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || stroke) return;
    const { board } = stage;
    const { key, shiftKey } = event;
    const [step, zoom] = [ARROWS[key], ZOOM_KEYS[key]];
    const flips = key === " " || key === "Enter";
    const deletes = key === "Delete" || key === "Backspace";
    if (zoom !== undefined) return stage.zoom(zoom);
    if (!step && !flips && !deletes) return;
    event.preventDefault();
    if (!isOnMap(cursor)) cursor = [0, 0];
    const next = cursor.map((at, axis) => at + (step?.[axis] ?? 0));
    const erases = deletes || input("erase").checked || (flips && board.topAt(cursor[0], cursor[1]) === page.brush);
    board.beginStroke();
    if (!step || shiftKey) for (const cell of [cursor, next].filter(isOnMap)) drawTo(cell, erases);
    board.endStroke();
    if (!pointAt(isOnMap(next) ? next : cursor)) write("where", `nothing at ${cursor.join(", ")}`);
    element("cursor").scrollIntoView({ block: "nearest", inline: "nearest" });
  };

  onkeydown = (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || stroke || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    page.travel(key === "z" && !event.shiftKey);
  };
}
