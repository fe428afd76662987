// Files as they travel in JSON, and as the browser saves them.

import { create } from "../preview/dom.js";
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** @param {string} text */
export function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/**
 * @param {Bytes} bytes
 * @returns {Promise<string>}
 */
export function toBase64(bytes) {
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([bytes]));
  return new Promise((done) => (reader.onload = () => done(`${reader.result}`.split(",")[1] ?? "")));
}

/** @param {string} path */
export const fileName = (path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * Hands the user a file.
 * @param {string} name
 * @param {BlobPart} contents
 */
export function offer(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  create("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
