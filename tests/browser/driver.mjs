// A page in Chromium for the tests in tests/it/pages. The argument is Playwright's options for the page, as JSON. Each
// line of stdin is a JSON list: a verb below or a method of Playwright's Page, such as "mouse.move", and its arguments.
// Each is answered with a line, {"value": ...} or {"error": ...}.

import { createInterface } from "node:readline";
import { launch } from "./chromium.mjs";

const browser = await launch();
const page = await browser.newPage(JSON.parse(process.argv[2]));
const devtools = await page.context().newCDPSession(page);
const faults = [];
const requests = [];
page.setDefaultTimeout(20_000);
page.on("pageerror", (error) => faults.push(error.stack));
page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
page.on("dialog", (dialog) => faults.push(`a dialog says ${dialog.message()}`));
page.on("request", (request) => requests.push(request.url()));

const verbs = {
  requests: () => requests.filter((url) => !url.startsWith("data:")),
  texts: (selector) => page.locator(selector).allTextContents(),
  box: (selector) => page.locator(selector).boundingBox(),
  canvas: (selector) => page.$eval(selector, (canvas) => canvas.toDataURL().split(",")[1]),
  photograph: async (selector) => (await page.locator(selector).screenshot()).toString("base64"),
  outline: () => page.locator("body").ariaSnapshot(),
  overflow: () => page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth),
  style: (selector, name) => page.$eval(selector, (element, name) => getComputedStyle(element)[name], name),
  property: (selector, name) => page.$eval(selector, (element, name) => element[name], name),
  touch: (type, points) =>
    devtools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) }),

  async download(selector, path) {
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
  const answer = await perform(...JSON.parse(line)).then((value) => ({ value }), (error) => ({ error: error.message }));
  console.log(JSON.stringify(faults.length ? { error: faults.join("\n") } : answer));
}
await browser.close();
