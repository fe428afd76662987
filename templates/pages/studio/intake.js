// Taking in files: dropped, picked or pasted.

import { element, input } from "../preview/dom.js";
import { ABORTED, Refusal } from "./engine.js";
import { reported } from "./notices.js";
/** @import { Ids, Session } from "./session.js" */
/** @typedef {[path: string, file: File]} Arrival */

/** The files travel as text, and the browser's longest string is not much longer. */
const MOST_BYTES = 256 << 20;

/**
 * The files at or below a dropped entry.
 * @param {FileSystemEntry} entry
 * @returns {Promise<Arrival[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const arrivals = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!batch.length) return arrivals;
    for (const inner of batch.filter(({ name }) => !name.startsWith("."))) arrivals.push(...(await filesUnder(inner)));
  }
}

/**
 * Opens a file input, and gives what is picked. It never does if the user cancels.
 * @param {string} id
 * @returns {Promise<Arrival[]>}
 */
export function pick(id) {
  input(id).click();
  return new Promise((done) => (input(id).onchange = () => done(picked(id))));
}

/**
 * @param {string} id
 * @returns {Arrival[]}
 */
function picked(id) {
  const files = [...(input(id).files ?? [])];
  input(id).value = "";
  return files.map((file) => [file.webkitRelativePath || file.name, file]);
}

/**
 * Reads files into the engine's keeping. Those that come singly go beside the manifest.
 * @param {Session} session
 * @param {Arrival[]} arrivals
 * @returns {Promise<Ids>}
 */
export async function readAll({ engine, own: { manifest } }, arrivals) {
  if (arrivals.reduce((sum, [, file]) => sum + file.size, 0) > MOST_BYTES) {
    throw new Refusal(`Those files are past the limit of ${MOST_BYTES >> 20} MB; choose only the art.`);
  }
  /** @type {Ids} */
  const ids = {};
  for (const [path, file] of arrivals) {
    const buffer = await file.arrayBuffer().catch(() => {
      throw new Refusal(`${path} cannot be read.`);
    });
    const folder = path.includes("/") ? "" : manifest.slice(0, manifest.lastIndexOf("/") + 1);
    ids[folder + path] = engine.keep(new Uint8Array(buffer));
  }
  return ids;
}

/**
 * @param {Session} session
 * @param {string[]} extensions Of the files in a folder that can matter.
 */
export function listenForFiles(session, extensions) {
  /** @param {Arrival[]} arrivals */
  async function add(arrivals) {
    /** @param {Arrival} arrival */
    const matters = ([path]) =>
      !path.includes("/") ||
      (!path.includes("/.") && extensions.some((ending) => path.toLowerCase().endsWith(`.${ending}`)));
    const files = await readAll(session, arrivals.filter(matters));
    await enter(files);
  }

  /** @param {Ids} files If they abort the program together, those that came singly are tried one by one. */
  async function enter(files) {
    const paths = Object.keys(files);
    await session.change({ kind: "add", paths }, files).catch(async (error) => {
      if (error.message !== ABORTED || paths.some((path) => path.includes("/") || path.endsWith(".toml"))) throw error;
      if (paths.length === 1) throw new Refusal(`${paths[0]} was left out. ${ABORTED}`);
      const outcomes = await Promise.allSettled(paths.map((path) => enter({ [path]: files[path] })));
      const reasons = outcomes.flatMap((outcome) => (outcome.status === "rejected" ? outcome.reason.message : []));
      if (reasons.length) throw new Refusal(reasons.join("\n"));
    });
  }

  /** @param {DataTransfer} data */
  async function addDropped(data) {
    const entries = [...data.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    const plain = [...data.files].map((file) => /** @type {Arrival} */ ([file.name, file]));
    if (!entries.some(({ isDirectory }) => isDirectory)) return add(plain);
    const found = await Promise.all(entries.map(filesUnder)).catch(() => {
      throw new Refusal("The browser cannot read that folder when it is dropped. Use Choose a folder instead.");
    });
    return add(found.flat());
  }

  for (const id of ["pick", "pick-folder"]) {
    input(id).onchange = () => input(id).files?.length && reported(add(picked(id)));
    // A file may have been picked while the page was still starting.
    input(id).dispatchEvent(new Event("change"));
  }
  element("choose").onclick = element("add").onclick = () => input("pick").click();
  element("choose-folder").onclick = () => input("pick-folder").click();

  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    reported(addDropped(event.dataTransfer));
  });
  addEventListener("paste", (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    // Every picture on a clipboard has the same name, and none may replace the one before it.
    const paths = Object.keys(session.project.files);
    let number = 1;
    while (paths.some((path) => path.endsWith(`pasted-${number}.png`))) number++;
    reported(add(files.map((file) => [file.name === "image.png" ? `pasted-${number++}.png` : file.name, file])));
  });
}
