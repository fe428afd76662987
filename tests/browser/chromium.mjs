// Starts the installed Chromium, with the Playwright that .ci/pages installs.

import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, resolve } from "node:path";

const { chromium } = createRequire(new URL("../../.ci/package.json", import.meta.url))("playwright-core");

export function launch() {
  const name = process.env.CHROMIUM ?? "chromium";
  const executablePath = process.env.PATH.split(delimiter).map((folder) => resolve(folder, name)).find(existsSync);
  if (!executablePath) throw new Error(`${name} is not on the PATH; install it, or set CHROMIUM to a browser's path`);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
