// Runs the engine for the static site. `crates/wasm` is the other side of this boundary.

const MEBIBYTE = 2 ** 20;
const PAGE = 2 ** 16;
/** What a question may spend. The engine plans within these, and says "undecided" beyond them. */
const SECONDS = 60;
const BUDGET = 256 * MEBIBYTE;
/** What the module starts with, and the most that it gets. The rest above the budget is for the allocator's waste. */
const FIRST_BYTES = 10 * MEBIBYTE;
const MOST_BYTES = 2 * BUDGET;
/** A module never gives memory back, so one that has grown past this is not used again. */
const KEPT_BYTES = 64 * MEBIBYTE;
const REPORT_EVERY = 100;

/** @typedef {{request: (length: number) => number, answer: (seconds: number, bytes: number) => void}} Exports */

/** @type {{memory: WebAssembly.Memory, exports: Exports} | undefined} */
let engine;
let answer = "";
let hasPanicked = false;
let reportedAt = 0;

/** @param {WebAssembly.Module} module */
async function start(module) {
  const memory = new WebAssembly.Memory({ initial: FIRST_BYTES / PAGE, maximum: MOST_BYTES / PAGE });
  const worker = {
    now: () => performance.now(),
    /** @param {number} done @param {number} total */
    progress(done, total) {
      if (performance.now() < reportedAt + REPORT_EVERY) return;
      reportedAt = performance.now();
      postMessage({ done, total });
    },
    /** @param {number} address @param {number} length */
    reply(address, length) {
      answer = new TextDecoder().decode(new Uint8Array(memory.buffer, address, length));
    },
    panicked() {
      hasPanicked = true;
    },
  };
  const { exports } = await WebAssembly.instantiate(module, { env: { memory }, worker });
  return { memory, exports: /** @type {Exports} */ (exports) };
}

onmessage = async ({ data }) => {
  try {
    const { memory, exports } = (engine ??= await start(data.module));
    const request = new TextEncoder().encode(data.request);
    const address = exports.request(request.length);
    new Uint8Array(memory.buffer, address).set(request);
    exports.answer(SECONDS, BUDGET);
    postMessage({ reply: { text: answer }, isReusable: memory.buffer.byteLength <= KEPT_BYTES });
  } catch {
    // Short of a panic, the module traps only when the browser refuses it memory or stack.
    postMessage({ reply: { failure: hasPanicked ? "failed" : "outOfMemory" }, isReusable: false });
  }
};
