// Sends requests to `draughtsman serve`.

/** @import { Answer } from "./types.js" */
import { isOwnServer } from "./proof.js";

export const isServed = true;
/** The secret starts the page's own path, and so that of every request. */
export const secret = location.pathname.split("/")[1];
/** Links start from here, since they must not give the secret away. */
export const home = new URL("/", location.href);

/**
 * @param {string} route
 * @param {unknown} request
 * @returns {Promise<Answer | null>} null if the server is not there, or another program has its port
 */
export async function send(route, request) {
  if (!(await isOwnServer(secret))) return null;
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  const response = await fetch(`api/${route}`, options).catch(() => null);
  if (response === null) return null;
  const body = await response.json().catch(() => null);
  if (response.ok) return body && { reply: body };
  const message = response.status === 413 ? "that is too large for the workbench" : "the server refused the request";
  return { error: body?.error ?? { code: "refused", message } };
}
