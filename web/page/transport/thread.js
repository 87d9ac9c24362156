// Runs one web worker with the service in it.

/** @import { Answer, Order } from "./types.js" */

const NOT_LOADED = {
  code: "not-loaded",
  message: "the workbench's engine could not be loaded",
  help: "check the connection, and load the page again",
};
const FAILED = { code: "failed", message: "the work failed in this browser, perhaps for want of memory" };

const compiled = compile().catch(() => null);

async function compile() {
  const response = await fetch(new URL("service.wasm.gz", import.meta.url));
  const file = await response.blob();
  // Some hosts declare the compression, and then the browser has undone it already.
  const isPacked = new Uint8Array(await file.slice(0, 1).arrayBuffer())[0] === 0x1f;
  const stream = isPacked ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

export class Thread {
  isStopped = false;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #hasModule = false;
  /** @type {(answer: Answer) => void} */
  #onAnswer = () => {};

  constructor() {
    this.#worker.onmessage = ({ data }) => this.#onAnswer(JSON.parse(data));
    this.#worker.onerror = (event) => {
      event.preventDefault();
      // After a trap, the module's memory cannot be trusted.
      this.stop();
      const isLoaded = event.message && !event.message.includes(NOT_LOADED.code);
      this.#onAnswer({ error: isLoaded ? FAILED : NOT_LOADED });
    };
  }

  /**
   * @param {Order} order
   * @param {(answer: Answer) => void} onAnswer called once for a request, and at each report of a job
   */
  async order(order, onAnswer) {
    this.#onAnswer = onAnswer;
    const module = await compiled;
    if (module === null) return onAnswer({ error: NOT_LOADED });
    if (!this.#hasModule) this.#worker.postMessage({ module });
    this.#hasModule = true;
    this.#worker.postMessage(order);
  }

  stop() {
    this.isStopped = true;
    this.#worker.terminate();
  }
}
