// Runs the service as wasm in web workers, in place of a server.

/** @import { Watch } from "../service.js" */
/** @import { Answer } from "./types.js" */
import { beginJob, watchJob } from "./job.js";
import { Thread } from "./thread.js";

export const isServed = false;
/** @type {string | null} */
export const secret = null;
export const home = new URL("./", location.href);

/** A search and a file's tests may each hold one for seconds, and the board must still follow. */
const MOST_THREADS = 4;

/** @type {Thread[]} */
const idle = [];
/** @type {(() => void)[]} */
const waiting = [];
let busy = 0;

/**
 * @param {string} route
 * @param {unknown} request
 * @returns {Promise<Answer | null>}
 */
export async function send(route, request) {
  if (route === "start") return { reply: { file: null, parentsStamp: "", bundled: null } };
  if (route === "begin-job") return beginJob(JSON.stringify(request));
  if (route === "watch-job") return watchJob(/** @type {Watch} */ (request));
  while (busy === MOST_THREADS) await new Promise((wake) => waiting.push(() => wake(null)));
  busy += 1;
  const thread = idle.pop() ?? new Thread();
  /** @type {Answer} */
  const answer = await new Promise((done) => thread.order({ route, body: JSON.stringify(request) }, done));
  if (!thread.isStopped) idle.push(thread);
  busy -= 1;
  waiting.shift()?.();
  return answer;
}
