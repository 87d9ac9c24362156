// Wraps the browser's two kinds of storage. What they will not take is held in memory, and the user is told.

import { setBanner } from "../notices.js";

/** The number is the format's version. */
export const PREFIX = "draughtsman-2:";
const NOT_KEPT =
  "This browser is not keeping your work: its storage is full or turned off. " +
  "Before you leave, use Export all under My work, or delete something there.";

class Area {
  /** @type {Map<string, unknown>} */
  unsaved = new Map();

  /**
   * @param {() => Storage} open it throws where storage is turned off
   * @param {(isKeeping: boolean) => void} report
   */
  constructor(open, report) {
    this.open = open;
    this.report = report;
  }

  /** @param {string} key @returns {unknown} null if there is none, or it is damaged */
  get(key) {
    if (this.unsaved.has(key)) return this.unsaved.get(key);
    try {
      return JSON.parse(this.open().getItem(PREFIX + key) ?? "null");
    } catch {
      return null;
    }
  }

  /** Stores a value, and says whether it will outlast the page. @param {string} key @param {unknown} value */
  set(key, value) {
    try {
      this.open().setItem(PREFIX + key, JSON.stringify(value));
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, value);
    }
    this.report(this.unsaved.size === 0);
    return !this.unsaved.has(key);
  }

  /** @param {string} key */
  remove(key) {
    this.unsaved.delete(key);
    if (this.entries().length > 0) this.open().removeItem(PREFIX + key);
    for (const [waiting, value] of [...this.unsaved]) this.set(waiting, value);
    this.report(this.unsaved.size === 0);
  }

  /** @param {string} start */
  keysStarting(start) {
    const own = this.entries().flatMap(([key]) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
    return [...new Set([...own, ...this.unsaved.keys()])].filter((key) => key.startsWith(start));
  }

  /** Lists all that this site has stored, in any format. @returns {[string, string][]} */
  entries() {
    try {
      return Object.entries(this.open());
    } catch {
      return [];
    }
  }
}

/** All tabs share this area. */
export const lasting = new Area(
  () => localStorage,
  (isKeeping) => setBanner("storage", isKeeping ? null : NOT_KEPT),
);

/** This area outlasts a reload, but not the tab. */
export const perTab = new Area(
  () => sessionStorage,
  () => {},
);

/** Says whether this tab has a record that the browser would not take. */
export function hasUnsavedWork() {
  return [...lasting.unsaved.keys()].some((key) => /^(draft|game|setup):/.test(key));
}

addEventListener("beforeunload", (event) => {
  if (hasUnsavedWork()) event.preventDefault();
});
