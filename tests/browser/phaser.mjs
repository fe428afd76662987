// Runs a pack's Phaser example in Chromium, and reports what it shows.
//
//   node phaser.mjs JOBS.json ANSWERS.json
//
// The page and Phaser come from the disk, and any other request fails. A job names the example's "page", a "version" of
// Phaser and a "renderer". With "strokes" it paints on an empty map, and with "walk" it holds each arrow key in turn.

import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

import { launch } from "./launch.mjs";

const SITE = "https://pack.test/";
const TYPES = { html: "text/html", js: "text/javascript", json: "application/json", png: "image/png" };

function serve(route, { page, version, strokes }) {
  const url = route.request().url();
  if (url.endsWith("/phaser.min.js")) {
    const file = new URL(`../../.ci/phaser/node_modules/phaser${version === 3 ? 3 : ""}/dist/phaser.min.js`, import.meta.url);
    return route.fulfill({ body: readFileSync(file), contentType: TYPES.js, headers: { "access-control-allow-origin": "*" } });
  }
  if (!url.startsWith(SITE)) return route.abort();
  const name = decodeURIComponent(url.slice(SITE.length));
  let body = readFileSync(join(dirname(page), name));
  // The page's checksum is that of Phaser 4.
  if (version === 3 && name.endsWith(".html")) body = String(body).replace(/integrity="[^"]*"/, "");
  // A job that only draws has a game of its own.
  if (strokes && name.endsWith(".example.js")) body = "";
  return route.fulfill({ body, contentType: TYPES[name.split(".").pop()] });
}

/**
 * In the page: paints a map in a game of its own. Gives the picture, each layer's tiles, and how many cells a second
 * autotiler misreads from those.
 */
async function draw({ grid: [columns, rows], placed = [], strokes, renderer, size: [width, height] }) {
  const { Phaser } = globalThis;
  const pack = location.href.replace(/example\.html$/, "");
  const { Autotiler, createLayers, loadSheets } = await import(`${pack}autotile.js`);
  const [table, json] = await Promise.all(["autotile", "example"].map(async (name) => (await fetch(`${pack}${name}.json`)).json()));
  const size = { width: columns, height: rows };
  Object.assign(json, size);
  for (const layer of json.layers) Object.assign(layer, size, { data: Array(columns * rows).fill(0) });
  for (const [place, tile] of placed) json.layers[0].data[place] = tile;
  return new Promise((resolve) => {
    function preload() {
      this.load.tilemapTiledJSON("map", json);
      loadSheets(this, table);
    }
    function create() {
      const map = this.make.tilemap({ key: "map" });
      for (const layer of createLayers(map, table)) layer.x = table.isIsometric ? ((rows - 1) * map.tileWidth) / 2 : 0;
      const tiler = new Autotiler(map, table);
      for (const [verb, ...cell] of strokes) tiler[verb](...cell);
      const again = new Autotiler(map, table);
      const misread = strokes.filter(([, ...cell]) => again.has(...cell) !== tiler.has(...cell)).length;
      const tiles = map.layers.map((layer) => layer.data.flat().map((tile) => Math.max(tile?.index ?? 0, 0)));
      this.game.events.once("postrender", () => resolve({ picture: this.game.canvas.toDataURL().split(",")[1], tiles, misread }));
    }
    new Phaser.Game({ type: Phaser[renderer], width, height, transparent: true, pixelArt: true, banner: false, scene: { preload, create } });
  });
}

/** In the page: runs the example's physics for so many steps, and gives the layers under the player's middle. */
function step(steps) {
  const scene = globalThis.game.scene.scenes[0];
  const player = scene.children.getByName("player");
  const seen = new Set();
  const from = [player.x, player.y];
  for (let count = 0; count < steps; count++) {
    globalThis.game.headlessStep(performance.now(), 1000 / 60);
    for (const layer of scene.children.list.filter((child) => child.layer?.name)) {
      if (layer.getTileAtWorldXY(player.x, player.y)) seen.add(layer.layer.name);
    }
  }
  return { seen: [...seen], distance: Math.hypot(player.x - from[0], player.y - from[1]), isStopped: !player.body.blocked.none };
}

async function walk(page, keys) {
  await page.evaluate(async () => void (globalThis.game = (await import(location.href.replace(/html$/, "js"))).game));
  await page.waitForFunction(() => globalThis.game.scene.scenes[0]?.children?.getByName("player"));
  // The tests step the game themselves, so that a slow machine changes nothing.
  await page.evaluate(() => globalThis.game.loop.stop());
  const walks = [];
  for (const key of keys) {
    await page.keyboard.down(key);
    walks.push(await page.evaluate(step, 300));
    await page.keyboard.up(key);
  }
  return walks;
}

async function answer(browser, job) {
  const page = await browser.newPage({ viewport: { width: 480, height: 360 } });
  page.on("pageerror", (error) => console.error(error));
  page.on("console", (message) => message.type() === "error" && console.error(message.text()));
  await page.route("**/*", (route) => serve(route, job));
  await page.goto(SITE + encodeURIComponent(basename(job.page)));
  const result = job.walk ? await walk(page, job.walk) : await page.evaluate(draw, job);
  await page.close();
  return result;
}

const [jobsFile, answersFile] = process.argv.slice(2);
const browser = await launch();
const answers = [];
for (const job of JSON.parse(readFileSync(jobsFile, "utf8"))) answers.push(await answer(browser, job));
await browser.close();
writeFileSync(answersFile, JSON.stringify(answers));
