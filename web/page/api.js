// Asks the service, which alone knows the rules.

/** @import { Api } from "./service.js" */
/** @import { Refusal } from "./transport/types.js" */
import { byId, capitalised, fill, html, prose, remark, sentence } from "./dom.js";
import { setBanner, tell } from "./notices.js";
import { Signal } from "./signal.js";
import { send } from "./transport/chosen.js";

const UNREACHABLE =
  "The workbench's server is not answering. Your work is kept in this browser. " +
  "If the server has printed another address, open that.";
const BACK = "The server is back. Try again.";
const RETRY_DELAY = 1000;

/** A service error is the service's refusal, or the want of an answer. */
export class ServiceError extends Error {
  /** @param {Refusal} refusal */
  constructor({ code, message, help }) {
    super(message);
    this.code = code;
    this.help = help ?? null;
  }
}

/** The server answers again, so what was lost meanwhile should be asked for. */
export const reconnected = new Signal();
let isReconnecting = false;

/**
 * @template {keyof Api} R
 * @param {R} route
 * @param {Api[R][0]} request
 * @returns {Promise<Api[R][1]>}
 */
export async function ask(route, request) {
  const answer = await send(route, request);
  if (answer === null) {
    reconnect();
    throw new ServiceError({ code: "unreachable", message: "the server is not answering" });
  }
  if (answer.error) throw new ServiceError(answer.error);
  return /** @type {Api[R][1]} */ (answer.reply);
}

async function reconnect() {
  if (isReconnecting) return;
  isReconnecting = true;
  setBanner("server", UNREACHABLE);
  do await delay(RETRY_DELAY);
  while ((await send("start", {})) === null);
  isReconnecting = false;
  setBanner("server", null);
  for (const refusal of document.querySelectorAll(".unreachable")) refusal.replaceWith(remark(BACK));
  reconnected.emit();
}

/** @param {number} milliseconds */
export function delay(milliseconds) {
  return new Promise((done) => setTimeout(done, milliseconds));
}

/** Anything but a `ServiceError` is a bug in the page, and is thrown on. @param {unknown} thrown */
export function asServiceError(thrown) {
  if (thrown instanceof ServiceError) return thrown;
  throw thrown;
}

/** @param {unknown} thrown */
export function isUnreachable(thrown) {
  return asServiceError(thrown).code === "unreachable";
}

/** @param {Refusal} refusal */
export function describeRefusal({ code, message, help }) {
  const advice = help ? html("p", { class: "quiet advice" }, prose(capitalised(help))) : null;
  return html("div", code === "unreachable" ? { class: code } : {}, html("p", {}, prose(sentence(message))), advice);
}

/** @param {unknown} thrown */
export function showError(thrown) {
  tell(describeRefusal(asServiceError(thrown)));
}

/**
 * Says why the page could not start. If the server was away, it starts again once that is back.
 * @param {unknown} thrown
 */
export function showFailedStart(thrown) {
  fill(byId("status"), describeRefusal(asServiceError(thrown)));
  reconnected.listen(() => location.reload());
}
