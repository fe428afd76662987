// Runs a pack's Phaser example in Chromium, and reports what it shows.
//
//   node phaser.mjs JOBS.json ANSWERS.json
//
// The page and Phaser come from the disk, and any other request fails. A job names the example's "page", a "version" of
// Phaser and a "renderer". With "cells" it draws them on an empty map, and with "walk" it holds each arrow key in turn.

import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

import { launch } from "./chromium.mjs";

const SITE = "https://pack.test/";
const TYPES = { html: "text/html", js: "text/javascript", json: "application/json", png: "image/png" };

function serve(route, { page, version, cells }) {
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
  if (cells && name.endsWith(".example.js")) body = "";
  return route.fulfill({ body, contentType: TYPES[name.split(".").pop()] });
}

/** In the page: paints a map in a game of its own, and gives the picture and whether a second autotiler reads it back. */
async function draw({ cells, names, renderer, size: [width, height] }) {
  const { Phaser } = globalThis;
  const pack = location.href.replace(/example\.html$/, "");
  const { Autotiler, createLayers, loadSheets } = await import(`${pack}autotile.js`);
  const [table, json] = await Promise.all(["autotile", "example"].map(async (name) => (await fetch(`${pack}${name}.json`)).json()));
  const size = { width: cells[0].length + table.isDual, height: cells.length + table.isDual };
  Object.assign(json, size);
  for (const layer of json.layers) Object.assign(layer, size, { data: Array(size.width * size.height).fill(0) });
  const all = cells.flatMap((row, y) => row.map((cell, x) => [names[cell], x, y]));
  return new Promise((resolve) => {
    function preload() {
      this.load.tilemapTiledJSON("map", json);
      loadSheets(this, table);
    }
    function create() {
      const map = this.make.tilemap({ key: "map" });
      for (const layer of createLayers(map, table)) layer.x = table.isIsometric ? ((map.height - 1) * map.tileWidth) / 2 : 0;
      const [tiler, top] = [new Autotiler(map, table), names.at(-1)];
      // Everything is painted over and erased first, so that tiles have to change and go.
      for (const [, x, y] of all) tiler.paint(top, x, y);
      for (const [name, x, y] of all) tiler[name ? "paint" : "erase"](name || top, x, y);
      const again = new Autotiler(map, table);
      const misread = all.filter(([name, x, y]) => again.has(name || top, x, y) !== Boolean(name)).length;
      this.game.events.once("postrender", () => resolve({ picture: this.game.canvas.toDataURL().split(",")[1], misread }));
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
