// Requests to `draughtsman serve`.

/** @import { Answer } from "./types.js" */

export const isServed = true;

/**
 * @param {string} route
 * @param {unknown} request
 * @returns {Promise<Answer | null>} null if the server is not there
 */
export async function send(route, request) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  const response = await fetch(`api/${route}`, options).catch(() => null);
  if (response === null) return null;
  const body = await response.json().catch(() => null);
  if (response.ok) return body && { reply: body };
  const message = response.status === 413 ? "that is too large for the workbench" : "the server refused the request";
  return { error: body?.error ?? { code: "refused", message } };
}
