// What survives a reload.

import { setBanner } from "./dom.js";

const PREFIX = "draughtsman:";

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
    this.key = PREFIX + key;
    this.value = initial;
    this.reload();
  }

  /** Every stored value whose key ends so. @param {string} ending */
  static everyEndingIn(ending) {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && key.endsWith(ending));
    return keys.map((key) => new Stored(key.slice(PREFIX.length), /** @type {unknown} */ (null)).value);
  }

  /** Calls `listener` when another tab stores its value over this one's. @param {() => void} listener */
  onOverwritten(listener) {
    addEventListener("storage", ({ key }) => key === this.key && listener());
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
