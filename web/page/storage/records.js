// Stores drafts, games and set-ups. Each has a key of its own, and a tab writes only over the revision that
// it has read. Otherwise it writes a new record, so no tab can overwrite another's work.

/** @import { Draft, Game, Setup, Stamp } from "./stored.js" */
import { Signal } from "../signal.js";
import { lasting, PREFIX } from "./areas.js";

/**
 * Holds this tab's last write under each key, until another tab is seen to have built on it.
 * @type {Map<string, Stamp>}
 */
const written = new Map();

/** This tab has written or deleted a record. */
export const recordsChanged = new Signal();

export function randomId() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}

/** Makes the stamp of a record that is not stored yet. @returns {Stamp} */
export function newStamp() {
  return { id: randomId(), time: 0, revision: "", basis: "" };
}

/** @param {Stamp} record */
export function isStored({ revision }) {
  return revision !== "";
}

/** Gives the revisions that were once brought here or deleted here, and so need not be offered again. */
export function settled() {
  const revisions = lasting.get("settled");
  return new Set(Array.isArray(revisions) ? revisions : []);
}

/** @param {string[]} revisions */
export function settle(revisions) {
  lasting.set("settled", [...new Set([...settled(), ...revisions])]);
}

/** @template {Stamp} T */
export class Records {
  /**
   * @param {string} kind
   * @param {(record: Partial<T>) => boolean} isSound
   */
  constructor(kind, isSound) {
    this.prefix = `${kind}:`;
    this.isSound = isSound;
  }

  /** @param {string} id */
  get(id) {
    const record = /** @type {T | null} */ (lasting.get(this.prefix + id));
    return record?.id === id && this.isSound(record) ? record : null;
  }

  /** Lists the records, the latest first. */
  all() {
    const records = lasting.keysStarting(this.prefix).flatMap((key) => this.get(key.slice(this.prefix.length)) ?? []);
    return records.sort((one, other) => other.time - one.time);
  }

  /**
   * Stores a change. The result has a new id if another tab has changed the record since it was read.
   * @param {T} record
   * @param {Partial<T>} changes
   * @returns {T}
   */
  change(record, changes) {
    const stored = this.get(record.id);
    const id = stored && stored.revision !== record.revision ? randomId() : record.id;
    const changed = { ...record, ...changes, id, time: Date.now(), revision: randomId(), basis: record.revision };
    this.put(changed);
    written.set(this.prefix + id, changed);
    return changed;
  }

  /**
   * Adds facts that can be worked out again, so it is no change, and never makes a record.
   * @param {T} record
   * @param {Partial<T>} facts
   * @returns {T}
   */
  note(record, facts) {
    const noted = { ...record, ...facts };
    const isNews = JSON.stringify(noted) !== JSON.stringify(record);
    if (written.get(this.prefix + record.id) === record) written.set(this.prefix + record.id, noted);
    if (isNews && this.get(record.id)?.revision === record.revision) this.put(noted);
    return noted;
  }

  /** Stores a record, and says whether it will outlast the page. @param {T} record */
  put(record) {
    const isKept = lasting.set(this.prefix + record.id, record);
    recordsChanged.emit();
    return isKept;
  }

  /** @param {string} id */
  remove(id) {
    const revision = this.get(id)?.revision;
    lasting.remove(this.prefix + id);
    if (revision) settle([revision]);
    recordsChanged.emit();
  }
}

/** @type {Records<Draft>} */
export const drafts = new Records("draft", ({ text, history }) => typeof text === "string" && Array.isArray(history));
/** @type {Records<Game>} */
export const games = new Records("game", ({ rules, moves }) => typeof rules === "string" && Array.isArray(moves));
/** @type {Records<Setup>} */
export const setups = new Records(
  "setup",
  ({ rules, pieces, undo }) => typeof rules === "string" && Boolean(pieces) && Array.isArray(undo),
);

// Storage has no lock, so two tabs can both write over one revision. The one that loses stores its record again.
addEventListener("storage", ({ key: wholeKey, newValue }) => {
  const key = wholeKey?.slice(PREFIX.length) ?? "";
  const own = written.get(key);
  if (!own || /** @type {Stamp | null} */ (lasting.get(key))?.revision === own.revision) return;
  written.delete(key);
  /** @type {Stamp | null} */
  const other = JSON.parse(newValue ?? "null");
  if (other === null || other.basis === own.revision || other.revision === own.revision) return;
  const id = randomId();
  lasting.set(key.replace(own.id, id), { ...own, id });
});
