// Questions to the server, which alone knows the rules.

/** @import { Api } from "./service.js" */
import { capitalised, html, prose, setBanner, tell } from "./dom.js";

const UNREACHABLE = "The workbench's server is not answering. Your draft and game are kept in this browser.";

/** The server's refusal, or the want of an answer. */
export class Fault extends Error {
  /** @param {{ code: string, message: string, help?: string | null }} fault */
  constructor({ code, message, help }) {
    super(message);
    this.code = code;
    this.help = help ?? null;
  }
}

let isUnreachable = false;

/**
 * @template {keyof Api} R
 * @param {R} route
 * @param {Api[R][0]} request
 * @returns {Promise<Api[R][1]>}
 */
export async function ask(route, request) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  const response = await fetch(`/api/${route}`, options).catch(() => null);
  if (isUnreachable !== (response === null)) {
    isUnreachable = response === null;
    setBanner(isUnreachable ? UNREACHABLE : null);
  }
  if (response === null) throw new Fault({ code: "unreachable", message: "the server is not answering" });
  if (response.ok) return response.json();
  const answer = await response.json().catch(() => null);
  const message = response.status === 413 ? "that is too large for the workbench" : "the server refused the request";
  throw new Fault(answer?.error ?? { code: "refused", message });
}

/** @param {unknown} fault */
export function describeFault(fault) {
  if (!(fault instanceof Fault)) throw fault;
  const help = fault.help !== null && html("p", { class: "quiet" }, prose(capitalised(fault.help)));
  return html("div", {}, html("p", {}, prose(`${capitalised(fault.message)}.`)), help);
}

/** @param {unknown} fault */
export function showFault(fault) {
  tell(describeFault(fault));
}
