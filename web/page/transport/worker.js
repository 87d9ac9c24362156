// Runs inside a worker. The wasm posts its own answers.

/** @import { Order } from "./types.js" */
import { answer, initSync, measure } from "./wasm.js";

addEventListener("message", (/** @type {MessageEvent<Order>} */ { data }) => {
  if ("module" in data) initSync(data);
  else if ("route" in data) answer(data.route, data.body);
  else measure(data.job, data.lease);
});

/** The wasm calls this during a job. @param {string} lease */
function hasLapsed(lease) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", lease, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

/**
 * The wasm calls this when an engine first needs its weights. A failure ends the worker, since the engine would
 * otherwise play worse and not say so.
 * @param {string} name
 */
function fetchWeights(name) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(`weights/${name}`, import.meta.url), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    throw new Error("not-loaded");
  }
  if (request.status !== 200) throw new Error("not-loaded");
  return new Uint8Array(request.response);
}

Object.assign(globalThis, { fetchWeights, hasLapsed });
