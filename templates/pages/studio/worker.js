// Runs the Rust code as WebAssembly, off the page's thread. The first message is the program, and each later one a
// request as JSON.

/**
 * What web/src/lib.rs exports.
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} room_for_request
 * @property {() => number} answer
 * @property {() => number} answer_start
 */

/** @type {Promise<Exports>} */
let program;

/** @param {ArrayBuffer} bytes */
async function instantiate(bytes) {
  const module = await WebAssembly.compile(bytes);
  // A library declares imports for random numbers, which nothing here asks for.
  /** @type {Record<string, WebAssembly.ModuleImports>} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = () => {
      throw new Error(`${name} is not available`);
    };
  }
  return /** @type {Exports} */ (/** @type {unknown} */ ((await WebAssembly.instantiate(module, imports)).exports));
}

/**
 * Addresses come as signed numbers, and the memory's buffer is replaced whenever it grows.
 * @param {Exports} rust
 * @param {string} request
 */
function exchange(rust, request) {
  const bytes = new TextEncoder().encode(request);
  const room = rust.room_for_request(bytes.length) >>> 0;
  new Uint8Array(rust.memory.buffer).set(bytes, room);
  const length = rust.answer() >>> 0;
  const start = rust.answer_start() >>> 0;
  return new TextDecoder().decode(new Uint8Array(rust.memory.buffer, start, length));
}

/** @param {MessageEvent<ArrayBuffer | string>} message */
onmessage = async ({ data }) => {
  if (typeof data !== "string") return void (program = instantiate(data));
  // A panic aborts the program. The page then starts another worker.
  postMessage(await program.then((rust) => exchange(rust, data)).catch(() => null));
};
