// Manages the copies that `serve` keeps on disk: one of this store, and one of each at another port or in another
// browser.

/** @import { Entry } from "./archive.js" */
import { ask, asServiceError, isUnreachable, reconnected } from "../api.js";
import { isOutdated, isStoreEmpty, missing, readArchive, writeArchive } from "./archive.js";
import { hasUnsavedWork, lasting } from "./areas.js";
import { randomId, recordsChanged, settled } from "./records.js";

/** The copy is written at most this often. */
const COPY_TIME = 1000;

/** @typedef {{ id: string, address: string, entries: Entry[] }} Offer */

export class Copies {
  /** The error says why this store has no copy, if the server has refused to write it. @type {string | null} */
  error = null;
  #isDue = false;
  /** Work that only this tab has goes in a copy of its own, which no other tab or later visit writes over. */
  #tabCopyId = randomId();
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
    const passedOver = settled();
    const offers = [];
    for (const [id, text] of Object.entries(texts)) {
      const { address = "", entries = [] } = readable(text) ?? {};
      const news = missing(entries).filter((entry) => !passedOver.has(entry.record.revision) && !isOutdated(entry));
      for (const { record } of news) passedOver.add(record.revision);
      if (news.length > 0) offers.push({ id, address, entries: news });
    }
    return offers;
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
      const id = hasUnsavedWork() ? this.#tabCopyId : ownId();
      await ask("keep-copy", { id, text: isStoreEmpty() ? null : writeArchive() });
      this.error = null;
    } catch (thrown) {
      if (!isUnreachable(thrown)) this.error = asServiceError(thrown).message;
    }
  }
}

/** Gives null for a copy that is damaged, or is a later release's. @param {string} text */
function readable(text) {
  try {
    return readArchive(text);
  } catch (thrown) {
    asServiceError(thrown);
    return null;
  }
}

/** Reads the store's id afresh, so that a store which the browser has cleared does not write over its own copy. */
function ownId() {
  if (lasting.get("id") === null) lasting.set("id", randomId());
  return String(lasting.get("id"));
}
