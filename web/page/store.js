// What survives a reload.

import { setBanner } from "./dom.js";

/**
 * Keeps one value in the browser's storage.
 * @template T
 */
export class Stored {
  /**
   * @param {string} key
   * @param {T} initial
   */
  constructor(key, initial) {
    this.key = `draughtsman:${key}`;
    this.value = initial;
    this.reload();
  }

  /** Takes up what another tab may have stored. */
  reload() {
    try {
      this.value = /** @type {T} */ (JSON.parse(localStorage.getItem(this.key) ?? "null") ?? this.value);
    } catch {
      // Storage that is off or damaged leaves the value as it is.
    }
    return this.value;
  }

  /** @param {T} value */
  set(value) {
    this.value = value;
    try {
      localStorage.setItem(this.key, JSON.stringify(value));
    } catch {
      setBanner("This browser is not keeping your work. Save it before you leave the page.");
    }
  }

  /** @param {Partial<T>} changes */
  change(changes) {
    this.set({ ...this.value, ...changes });
  }
}
