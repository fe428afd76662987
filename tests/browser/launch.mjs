// Starts the installed Chromium or Firefox, with the Playwright that .ci/pages installs.

import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, resolve } from "node:path";

const { chromium, firefox } = createRequire(new URL("../../.ci/package.json", import.meta.url))("playwright-core");

function onPath(variable, usual) {
  const name = process.env[variable] ?? usual;
  const found = process.env.PATH.split(delimiter)
    .map((folder) => resolve(folder, name))
    .find(existsSync);
  if (!found) throw new Error(`${name} is not on the PATH; install it, or set ${variable} to a browser's path`);
  return found;
}

export function launch(browser = "chromium", downloadsPath) {
  if (browser === "firefox") {
    // This channel drives an ordinary Firefox, and not the patched one that Playwright would download.
    return firefox.launch({ channel: "moz-firefox", executablePath: onPath("FIREFOX", "firefox-esr"), downloadsPath });
  }
  return chromium.launch({ executablePath: onPath("CHROMIUM", "chromium"), args: ["--disable-gpu", "--disable-quic"] });
}
