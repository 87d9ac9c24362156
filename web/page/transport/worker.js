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

Object.assign(globalThis, { hasLapsed });
