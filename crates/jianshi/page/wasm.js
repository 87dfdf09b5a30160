// Puts questions to the engine in Web Workers, one worker for each question in hand. Ending a worker stops its work.

/** @typedef {import("./api.js").Reply} Reply */

/** Workers that wait for a question. @type {Worker[]} */
const idle = [];
const MOST_IDLE = 2;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;
/** The workers' script, kept so that the page goes on working if the network goes. @type {string} */
let script;

/** @param {string} name */
async function load(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

/** Not every host gives the module the media type that streaming needs, so it is read whole. */
async function compile() {
  const [engine, worker] = await Promise.all([load("jianshi.wasm"), load("worker.js")]);
  script = URL.createObjectURL(new Blob([await worker.text()], { type: "text/javascript" }));
  return WebAssembly.compile(await engine.arrayBuffer());
}

/** @type {import("./api.js").Engine} */
export async function send(route, body, signal, report) {
  const module = await (compiling ??= compile()).catch(() => (compiling = undefined));
  if (!module) return { failure: "notLoaded" };
  signal.throwIfAborted();
  const worker = idle.pop() ?? new Worker(script);
  return new Promise((resolve) => {
    /** @param {Reply} reply @param {boolean} isReusable */
    const finish = (reply, isReusable) => {
      signal.removeEventListener("abort", abort);
      if (isReusable && idle.length < MOST_IDLE) idle.push(worker);
      else worker.terminate();
      resolve(reply);
    };
    const abort = () => finish({ failure: "stopped" }, false);
    signal.addEventListener("abort", abort);
    worker.onerror = () => finish({ failure: "notLoaded" }, false);
    worker.onmessage = ({ data }) => (data.reply ? finish(data.reply, data.isReusable) : report(data.done, data.total));
    worker.postMessage({ module, request: `${route} ${body}` });
  });
}
