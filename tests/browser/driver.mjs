// A page in a browser for the tests in tests/it/pages. The argument is Playwright's options for the page, as JSON, and
// perhaps the browser's name. Each line of stdin is a JSON list: a verb below or a method of Playwright's Page, such as "mouse.move", and its arguments.
// Each is answered with a line, {"value": ...} or {"error": ...}.

import { mkdtempSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { launch } from "./launch.mjs";

const options = JSON.parse(process.argv[2]);
const downloads = mkdtempSync(join(tmpdir(), "blobtile-"));
const browser = await launch(options.browser, downloads);
const page = await browser.newPage(options);
let devtools;
const faults = [];
const requests = [];
page.setDefaultTimeout(60_000);
page.on("pageerror", (error) => faults.push(error.stack));
page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
page.on("dialog", (dialog) => faults.push(`a dialog says ${dialog.message()}`));
page.on("request", (request) => requests.push(request.url()));

// Firefox tells Playwright nothing of a download from a blob, so the file is looked for in its folder.
async function takeDownload(path) {
  for (let tries = 0; tries < 600; tries++) {
    const [name, ...unfinished] = readdirSync(downloads);
    if (name && !unfinished.length && !name.endsWith(".part") && statSync(join(downloads, name)).size) {
      renameSync(join(downloads, name), path);
      return name;
    }
    await page.waitForTimeout(100);
  }
  throw new Error("nothing was downloaded");
}

const verbs = {
  requests: () => requests.filter((url) => !/^(data|blob):/.test(url)),
  texts: (selector) => page.locator(selector).allTextContents(),
  box: (selector) => page.locator(selector).boundingBox(),
  shape: (selector) =>
    page.$eval(selector, (shape) => {
      const { x, y, width, height } = shape.getBoundingClientRect();
      return [x, y, width, height];
    }),
  canvas: (selector) => page.$eval(selector, (canvas) => canvas.toDataURL().split(",")[1]),
  photograph: async (selector) => (await page.locator(selector).screenshot()).toString("base64"),
  outline: () => page.locator("body").ariaSnapshot(),
  overflow: () => page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth),
  style: (selector, name) => page.$eval(selector, (element, name) => getComputedStyle(element)[name], name),
  property: (selector, name) => page.$eval(selector, (element, name) => element[name], name),

  async touch(type, points) {
    devtools ??= await page.context().newCDPSession(page);
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  },

  // Drops or pastes files, each given as its name and its contents in base64.
  hand: (kind, files) =>
    page.evaluate(
      ([kind, files]) => {
        const data = new DataTransfer();
        for (const [name, text] of files)
          data.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
        const event =
          kind === "drop"
            ? new DragEvent(kind, { dataTransfer: data })
            : new ClipboardEvent(kind, { clipboardData: data });
        dispatchEvent(event);
      },
      [kind, files],
    ),

  async choose(selector, path) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click(selector)]);
    await chooser.setFiles(path);
  },

  async download(selector, path) {
    if (options.browser === "firefox") return page.click(selector).then(() => takeDownload(path));
    const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
    await download.saveAs(path);
    return download.suggestedFilename();
  },
};

async function perform(verb, ...rest) {
  if (verb in verbs) return verbs[verb](...rest);
  const [method, part] = verb.split(".").reverse();
  const value = await (part ? page[part] : page)[method](...rest);
  // Responses and handles stay on this side.
  return typeof value === "object" ? null : value;
}

for await (const line of createInterface({ input: process.stdin })) {
  const answer = await perform(...JSON.parse(line)).then(
    (value) => ({ value }),
    (error) => ({ error: error.message }),
  );
  console.log(JSON.stringify(faults.length ? { error: faults.join("\n") } : answer));
}
await browser.close();
rmSync(downloads, { recursive: true });
