// Times the preview page in Chromium: strokes on a 128x128 map, and the way from a save to the page.
// Usage: node benches/preview.mjs [BLOBTILE]. It needs a release build, and the tools that .ci/pages installs.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { launch } from "../tests/browser/launch.mjs";

const STROKE_LIMIT_MS = 16;
const SAVE_LIMIT_MS = 300;
const top = fileURLToPath(new URL("..", import.meta.url));
const blobtile = resolve(process.argv[2] ?? join(top, "target/release/blobtile"));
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
 * Measures a page on which a 128x128 map is painted at random.
 * @param {string[]} art
 * @param {(page: import("playwright-core").Page) => Promise<void>} measure
 * @param {string} [scene]
 */
async function withPage(art, measure, scene) {
  const stdio = ["ignore", "pipe", "ignore"];
  const server = spawn(blobtile, ["preview", "--no-open", "--port", "0", ...art], { cwd: folder, stdio });
  const page = await browser.newPage({ viewport: { width: 1920, height: 1280 } });
  try {
    await page.goto(`${await once(server.stdout, "data")}`.trim());
    if (scene) {
      await page.selectOption("#scene", { label: scene });
      await page.waitForSelector(`h1:text-is("${scene}")`);
    }
    await page.selectOption("#size", "128×128");
    await page.selectOption("#sample", "Random");
    await measure(page);
  } finally {
    await page.close();
    server.kill();
  }
}

/**
 * A stroke is a press, a move across some cells and a release. Its time runs from the first of the page's handlers to
 * the end of the last, and includes layout and drawing, which reading a pixel forces.
 * @param {import("playwright-core").Page} page
 * @param {string} label
 */
async function strokes(page, label, cells = 16) {
  await page.evaluate(() => {
    let began, spent = 0;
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
  const { x, y, width } = await page.locator("#cells").boundingBox();
  const moveTo = (column, row) => page.mouse.move(x + ((column + 0.5) * width) / 128, y + ((row + 0.5) * width) / 128);
  for (let stroke = 0; stroke < 100; stroke++) {
    const [column, row] = [(stroke * 37) % (128 - cells), (stroke * 53) % (128 - cells)];
    const button = stroke % 2 ? "left" : "right";
    await moveTo(column, row);
    await page.mouse.down({ button });
    await moveTo(column + cells, row + cells);
    await page.mouse.up({ button });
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
    window.requestAnimationFrame = (step) => request((now) => {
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
      const sheet = document.querySelector("#sheet image");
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
  for (const path of ["templates/art", "blobtile.toml"]) {
    cpSync(join(top, path), join(folder, path), { recursive: true });
  }
  const [dirt, grass] = ["templates/art/dirt.minitiles.png", "templates/art/grass.quarters-20.png"];
  await withPage([dirt], (page) => strokes(page, "one terrain"));
  await withPage(["blobtile.toml"], (page) => strokes(page, "three stacked terrains"), "island");
  await withPage(["blobtile.toml"], (page) => strokes(page, "animated"), "waves");
  await withPage(["blobtile.toml"], animation, "waves");
  for (const scale of [1, 8]) {
    execFileSync(blobtile, ["sheet", dirt, grass, "--scale", `${scale}`], { cwd: folder, stdio: "ignore" });
    const versions = ["dirt", "grass"].map((name) => readFileSync(join(folder, `out/${name}.png`)));
    writeFileSync(join(folder, "art.blob.png"), versions[0]);
    await withPage(["art.blob.png"], (page) => saves(page, `47 tiles of ${16 * scale} px`, "art.blob.png", versions));
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
