// Starts the page on the server's art, and follows it as it is saved.

import { Board } from "./board.js";
import { element, input, write } from "./dom.js";
import { OriginPanel } from "./origin.js";
import { Page } from "./page.js";
import { Tiles } from "./tiles.js";
/** @import { Update } from "./data.js" */

const RETRY_MS = 1000;

/**
 * A painted map for each scene.
 * @type {Map<string, Board>}
 */
const boards = new Map();
const originPanel = new OriginPanel();
/** @type {Page | undefined} */
let livePage;

/**
 * @param {string} status
 * @param {string[]} errors
 */
function report(status, errors) {
  write("link", status);
  write("errors", errors.join("\n\n"));
  element("link").classList.toggle("bad", errors.length > 0);
  element("errors").hidden = !errors.length;
}

/**
 * @param {Update} update
 * @param {Tiles} tiles
 */
function present({ scenes, scene: { id, pack, origins } }, tiles) {
  element("scene").replaceChildren(...scenes.map((scene) => new Option(scene.name, scene.id, false, scene.id === id)));
  element("scene").hidden = scenes.length < 2;
  const board = boards.get(id) ?? new Board();
  boards.set(id, board);
  const page = (livePage ??= new Page(tiles));
  page.explorer.onShow = ({ terrain, parts }) => {
    originPanel.show(origins[pack.terrains.indexOf(terrain)], parts);
    const { name, url } = origins[pack.terrains.indexOf(page.brush)].download;
    write("download", `Download ${name}`);
    Object.assign(element("download"), { href: url, download: name });
  };
  page.show(tiles, board);
}

/**
 * The server holds each request until it has something newer than `seen`.
 * @param {AbortSignal} signal Says that another scene was chosen.
 */
async function followServer(signal) {
  let seen = "";
  while (!signal.aborted) {
    // A browser makes only six connections to a server, which tabs out of sight must not use up.
    if (seen && document.hidden) await new Promise((shown) => (document.onvisibilitychange = shown));
    const asked = fetch(`/state/${input("scene").value}/${seen}`, { signal });
    /** @type {Update | null} */
    const update = await asked.then((answer) => answer.json()).catch(() => null);
    if (signal.aborted) return;
    if (!update) {
      report("Stopped", ["blobtile preview has stopped. Start it again on the same port, and this page carries on."]);
      seen = "";
      await new Promise((waited) => setTimeout(waited, RETRY_MS));
    } else if (update.version !== seen) {
      seen = update.version;
      const tiles = await Tiles.load(update.scene.pack, livePage?.stage.tiles).catch(() => null);
      if (signal.aborted) return;
      if (tiles) present(update, tiles);
      const errors = tiles ? update.errors : [...update.errors, "The sheets are too large for this browser."];
      report(errors.length ? "Showing the last good art" : "Live", errors);
    }
  }
}

let following = new AbortController();
input("scene").onchange = () => {
  following.abort();
  following = new AbortController();
  followServer(following.signal);
};
followServer(following.signal);
