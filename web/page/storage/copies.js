// The copies that `serve` keeps on disk: one of this store, and one of each store at another port or in another browser.

/** @import { Entry } from "./archive.js" */
import { asFault, ask, isUnreachable, reconnected } from "../api.js";
import { isOutdated, isStoreEmpty, missing, readArchive, writeArchive } from "./archive.js";
import { lasting } from "./areas.js";
import { randomId, recordsChanged } from "./records.js";

/** The copy is written at most this often. */
const COPY_TIME = 1000;

/** @typedef {{ id: string, address: string, entries: Entry[] }} Offer */

export class Copies {
  /** Why this store has no copy, if the server has refused to write it. @type {string | null} */
  fault = null;
  #isDue = false;
  #queue = Promise.resolve();

  constructor() {
    const schedule = () => {
      if (!this.#isDue) setTimeout(() => this.#flush(), COPY_TIME);
      this.#isDue = true;
    };
    for (const signal of [recordsChanged, reconnected]) signal.listen(schedule);
    document.addEventListener("visibilitychange", () => this.#flush());
    schedule();
  }

  /** Gives what each other copy has that is not here. @returns {Promise<Offer[]>} */
  async offers() {
    const { texts } = await ask("other-copies", { id: ownId() });
    return Object.entries(texts).flatMap(([id, text]) => {
      try {
        const { address, entries } = readArchive(text);
        const news = missing(entries).filter((entry) => !isOutdated(entry));
        return news.length > 0 ? { id, address, entries: news } : [];
      } catch (thrown) {
        // It is damaged, or a later release's.
        asFault(thrown);
        return [];
      }
    });
  }

  /** @param {string} id */
  remove(id) {
    return ask("keep-copy", { id, text: null });
  }

  #flush() {
    if (!this.#isDue) return;
    this.#isDue = false;
    // They take turns, so that an earlier copy cannot land on a later one.
    this.#queue = this.#queue.then(() => this.#write());
  }

  async #write() {
    try {
      await ask("keep-copy", { id: ownId(), text: isStoreEmpty() ? null : writeArchive() });
      this.fault = null;
    } catch (thrown) {
      if (!isUnreachable(thrown)) this.fault = asFault(thrown).message;
    }
  }
}

/** It is read each time, so that a store which the browser has cleared does not write over its own copy. */
function ownId() {
  if (lasting.get("id") === null) lasting.set("id", randomId());
  return String(lasting.get("id"));
}
