// Measures the studio in Chromium: its size, how soon it is ready, a drop, strokes, a whole RPG Maker sheet, and the way
// from a save to the page. Usage: node benches/preview.mjs [SITE [BLOBTILE]]. It needs the site from `web/build
// target/site`, a release build, and the tools that .ci/pages installs.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { launch } from "../tests/browser/launch.mjs";

const SIZE_LIMIT = 2_000_000;
const READY_LIMIT_MS = 1000;
const DROP_LIMIT_MS = 200;
const STROKE_LIMIT_MS = 16;
/** A page that is busy for longer than this at a time feels stuck. */
const BUSY_LIMIT_MS = 100;
const SAVE_LIMIT_MS = 300;
const top = fileURLToPath(new URL("..", import.meta.url));
const studio = resolve(process.argv[2] ?? join(top, "target/site"), "blobtile.html");
const blobtile = resolve(process.argv[3] ?? join(top, "target/release/blobtile"));
const folder = mkdtempSync(join(tmpdir(), "blobtile-"));
const browser = await launch();

/**
 * @param {string} label
 * @param {number[]} times
 * @param {number} limit For the 95th percentile.
 */
function report(label, times, limit) {
  times.sort((a, b) => a - b);
  const [median, high, most] = [0.5, 0.95, 1].map((share) => times[Math.ceil(share * times.length) - 1]);
  const figures = `median ${median.toFixed(1)}, 95% ${high.toFixed(1)}, most ${most.toFixed(1)} ms of ${times.length}`;
  console.log(`${label.padEnd(44)}${figures}${high < limit ? "" : `: past ${limit} ms`}`);
  if (high >= limit) process.exitCode = 1;
}

/**
 * Measures the studio on the web, in a browser that has kept nothing of it.
 * @template Value
 * @param {(page: import("playwright-core").Page) => Promise<Value>} measure
 */
async function onTheWeb(measure) {
  const page = await browser.newPage({ viewport: { width: 1920, height: 1280 } });
  await page.addInitScript(() => {
    const nextFrame = () => new Promise(requestAnimationFrame);
    /** The time of the picture after the one in which an element first shows. */
    window.whenShown = async (selector) => {
      while (!document.querySelector(selector)?.checkVisibility()) await nextFrame();
      await nextFrame();
      return performance.now();
    };
    window.ready = window.whenShown("#start");
  });
  await page.goto(pathToFileURL(studio).href);
  await page.evaluate(() => window.ready);
  return measure(page).finally(() => page.close());
}

/**
 * Drops a file. Returns the time until its map is painted, and the longest that the page was busy until it was checked.
 * @param {import("playwright-core").Page} page
 * @param {string} name
 * @param {Buffer} contents
 */
function drop(page, name, contents) {
  return page.evaluate(
    async ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([bytes], name));
      const began = performance.now();
      let [last, busy] = [began, 0];
      const watch = setInterval(() => ([last, busy] = [performance.now(), Math.max(busy, performance.now() - last)]));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
      const painted = (await window.whenShown("#map")) - began;
      await window.whenShown("#verdict[aria-busy=false]");
      clearInterval(watch);
      return { painted, busy };
    },
    [name, new Uint8Array(contents)],
  );
}

/**
 * Measures a starter pack on a 128x128 map that is painted at random.
 * @param {string} starter
 * @param {(page: import("playwright-core").Page) => Promise<void>} measure
 */
function onLargeMap(starter, measure) {
  return onTheWeb(async (page) => {
    await page.click(`#starters button:has(b:text-is("${starter}"))`);
    await page.selectOption("#size", "128×128");
    await page.selectOption("#sample", "Random");
    await measure(page);
  });
}

/**
 * A stroke is a press, a move across some cells and a release. Its time runs from the first of the page's handlers to
 * the end of the last, and includes layout and drawing, which reading a pixel forces.
 * @param {import("playwright-core").Page} page
 * @param {string} label
 */
async function strokes(page, label, cells = 16) {
  await page.evaluate(() => {
    let began,
      spent = 0;
    window.times = [];
    for (const kind of ["pointerdown", "pointermove", "pointerup"]) {
      addEventListener(kind, () => (began = performance.now()), { capture: true });
      addEventListener(kind, ({ buttons }) => {
        document.querySelector("#map").getContext("2d").getImageData(0, 0, 1, 1);
        document.body.getBoundingClientRect();
        if (buttons || kind === "pointerup") spent += performance.now() - began;
        if (kind !== "pointerup") return;
        window.times.push(spent);
        spent = 0;
      });
    }
  });
  const { x, y, height } = await page.locator("#stage-world").boundingBox();
  const moveTo = (column, row) =>
    page.mouse.move(x + ((column + 0.5) * height) / 128, y + ((row + 0.5) * height) / 128);
  for (let stroke = 0; stroke < 100; stroke++) {
    const [column, row] = [(stroke * 37) % (128 - cells), (stroke * 53) % (128 - cells)];
    const button = stroke % 2 ? "left" : "right";
    await moveTo(column, row);
    await page.mouse.down({ button });
    await moveTo(column + cells, row + cells);
    await page.mouse.up({ button });
    await page.waitForSelector("body[aria-busy=false]");
  }
  report(`stroke, ${label}`, await page.evaluate(() => window.times), STROKE_LIMIT_MS);
}

/**
 * How long an animation keeps the page busy at a time, which a stroke may have to wait.
 * @param {import("playwright-core").Page} page
 */
async function animation(page) {
  await page.evaluate(() => {
    const request = requestAnimationFrame;
    window.times = [];
    window.requestAnimationFrame = (step) =>
      request((now) => {
        const began = performance.now();
        step(now);
        document.querySelector("#map").getContext("2d").getImageData(0, 0, 1, 1);
        window.times.push(performance.now() - began);
      });
  });
  await page.waitForTimeout(5000);
  report("step of an animation", await page.evaluate(() => window.times), STROKE_LIMIT_MS);
}

/**
 * From before a file is written and renamed into place until the frame after the one that shows it.
 * @param {import("playwright-core").Page} page
 * @param {string} label
 * @param {string} file
 * @param {Buffer[]} versions
 */
async function saves(page, label, file, versions) {
  const times = [];
  for (let save = 1; save <= 40; save++) {
    await page.evaluate(() => {
      const sheet = document.querySelector("#sheet-png");
      const changed = new Promise((done) => new MutationObserver(done).observe(sheet, { attributeFilter: ["href"] }));
      const nextFrame = () => new Promise(requestAnimationFrame);
      window.shown = changed.then(nextFrame).then(nextFrame).then(Date.now);
    });
    await page.waitForTimeout(100 + save);
    const began = Date.now();
    writeFileSync(join(folder, "draft"), versions[save % 2]);
    renameSync(join(folder, "draft"), join(folder, file));
    times.push((await page.evaluate(() => window.shown)) - began);
  }
  report(`save to page, ${label}`, times, SAVE_LIMIT_MS);
}

try {
  cpSync(join(top, "templates/art"), join(folder, "templates/art"), { recursive: true });
  const [dirt, grass] = ["templates/art/dirt.minitiles.png", "templates/art/grass.quarters-20.png"];
  const size = gzipSync(readFileSync(studio)).length;
  console.log(`${"blobtile.html, gzipped".padEnd(44)}${size} bytes${size <= SIZE_LIMIT ? "" : `: past ${SIZE_LIMIT}`}`);
  if (size > SIZE_LIMIT) process.exitCode = 1;

  const [ready, dropped, busy, whole] = [[], [], [], []];
  for (let run = 0; run < 10; run++) {
    await onTheWeb(async (page) => {
      ready.push(await page.evaluate(() => window.ready));
      // Nobody finds a file to drop sooner than this.
      await page.waitForTimeout(1000);
      dropped.push((await drop(page, "dirt.png", readFileSync(join(folder, dirt)))).painted);
    });
  }
  report("ready", ready, READY_LIMIT_MS);
  report("drop to map, 16 px, layout detected", dropped, DROP_LIMIT_MS);

  execFileSync(blobtile, ["new", "world", "--from", "rpgmaker-a2-sheet", "--tile-size", "48"], {
    cwd: folder,
    stdio: "ignore",
  });
  for (let run = 0; run < 5; run++) {
    const times = await onTheWeb((page) =>
      drop(page, "World_A2.png", readFileSync(join(folder, "world.rpgmaker-a2-sheet.png"))),
    );
    busy.push(times.busy);
    whole.push(times.painted);
  }
  report("drop to map, 32 terrains of 48 px", whole, Infinity);
  report("longest that the page was busy meanwhile", busy, BUSY_LIMIT_MS);

  await onTheWeb(async (page) => {
    await page.click("#example");
    await page.click("#palette input");
    await page.click("#stage-fit");
    await strokes(page, "pencil on three stacked terrains", 4);
  });
  await onLargeMap("road", (page) => strokes(page, "one terrain"));
  await onLargeMap("island", (page) => strokes(page, "three stacked terrains"));
  await onLargeMap("waves", (page) => strokes(page, "animated"));
  await onLargeMap("waves", animation);

  for (const scale of [1, 8]) {
    execFileSync(blobtile, ["sheet", dirt, grass, "--scale", `${scale}`], { cwd: folder, stdio: "ignore" });
    const versions = ["dirt", "grass"].map((name) => readFileSync(join(folder, `out/${name}.png`)));
    writeFileSync(join(folder, "art.blob.png"), versions[0]);
    const stdio = ["ignore", "pipe", "ignore"];
    const server = spawn(blobtile, ["preview", "--no-open", "--port", "0", "art.blob.png"], { cwd: folder, stdio });
    const page = await browser.newPage();
    try {
      await page.goto(`${await once(server.stdout, "data")}`.trim());
      await page.waitForSelector("#map");
      await saves(page, `47 tiles of ${16 * scale} px`, "art.blob.png", versions);
    } finally {
      await page.close();
      server.kill();
    }
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
