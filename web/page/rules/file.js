// Watches the file that the server was started on, and saves its draft.

/** @import { Session } from "../session.js" */
/** @import { OpenFile } from "../service.js" */
/** @import { Draft as DraftRecord } from "../storage/stored.js" */
/** @import { Refusal } from "../transport/types.js" */
/** @import { Draft } from "./draft.js" */
import { ask, asServiceError, reconnected } from "../api.js";
import { prose } from "../dom.js";
import { tell } from "../notices.js";
import { Signal } from "../signal.js";
import { freshDraft } from "../storage/fresh.js";

const POLL_TIME = 2000;
const NOT_SAVED = { code: "interrupted", message: "the server is back, but it was away when you asked: try again" };

/** @param {OpenFile} file @returns {DraftRecord} */
export function draftOf(file) {
  const { path, text, stamp } = asEdited(file);
  return { ...freshDraft(text), file: { path, base: text, stamp } };
}

/** Gives a file with the editor's one kind of line end. Saving brings back the file's own. @param {OpenFile} file */
function asEdited(file) {
  return { ...file, text: file.text.replace(/\r\n?/g, "\n") };
}

export class File {
  /** Holds the file as last seen, or null while the server is working on something else. @type {OpenFile | null} */
  disk;
  /** Says why the last save failed. @type {Refusal | null} */
  error = null;
  changed = new Signal();
  /** Looks and saves take turns, so that none goes by a stamp that another is about to change. */
  #queue = Promise.resolve();

  /**
   * @param {OpenFile} file
   * @param {string} parentsStamp
   * @param {Draft} draft
   * @param {Session} session
   */
  constructor(file, parentsStamp, draft, session) {
    this.parentsStamp = parentsStamp;
    this.name = file.name;
    this.path = file.path;
    this.disk = asEdited(file);
    this.draft = draft;
    this.session = session;
    const look = () => document.hidden || this.#inTurn(() => this.#look().catch(asServiceError));
    setInterval(look, POLL_TIME);
    document.addEventListener("visibilitychange", look);
    reconnected.listen(() => {
      if (this.error?.code === "unreachable") this.error = NOT_SAVED;
      this.changed.emit();
    });
  }

  /** Says whether the draft in the editor is this file's. */
  isOpen() {
    return this.session.parked === null;
  }

  standing() {
    const { text, file } = this.draft.record;
    if (this.disk === null) return "elsewhere";
    if (this.disk.stamp === "") return "gone";
    if (this.disk.text === text) return "saved";
    return this.disk.text === file?.base ? "edited" : "changed";
  }

  /** At a new visit, a draft that has nothing unsaved follows its file. */
  catchUp() {
    const { text, file } = this.draft.record;
    if (this.isOpen() && this.standing() === "changed" && text === file?.base) this.#take();
    this.#agree();
  }

  save() {
    return this.#attempt(() => this.#write(this.draft.record.file?.stamp ?? ""));
  }

  /** Saves over the version that the user was told of, which goes into the draft's history. */
  overwrite() {
    const { disk } = this;
    if (disk) this.draft.keepFromDisk(disk.text);
    return this.#attempt(() => this.#write(disk?.stamp ?? ""));
  }

  load() {
    return this.#attempt(async () => {
      await this.#look();
      if (this.isOpen() && this.standing() === "changed") this.#take();
    });
  }

  #take() {
    if (this.disk) this.draft.replace(this.disk.text);
    this.#agree();
  }

  /** Where the draft is, or rests on, the text on disk, it takes that text's stamp. */
  #agree() {
    const { disk, path } = this;
    const isAgreed = this.isOpen() && ["saved", "edited"].includes(this.standing());
    if (disk && isAgreed && disk.stamp !== this.draft.record.file?.stamp) {
      this.draft.noteFile({ path, base: disk.text, stamp: disk.stamp });
    }
    this.changed.emit();
  }

  async #look() {
    const { file, parentsStamp } = await ask("start", {});
    if (parentsStamp !== this.parentsStamp) this.draft.followParents();
    this.parentsStamp = parentsStamp;
    const disk = file?.path === this.path ? asEdited(file) : null;
    if (disk?.stamp !== this.disk?.stamp) this.error = null;
    this.disk = disk;
    this.#agree();
  }

  /** @param {string} lastSeen */
  async #write(lastSeen) {
    if (!this.isOpen()) return;
    const { name, path } = this;
    const { text } = this.draft.record;
    const { stamp, notice } = await ask("save", { path, rules: text, stamp: lastSeen });
    this.disk = { name, path, text, stamp };
    if (this.isOpen()) this.draft.noteFile({ path, base: text, stamp });
    if (notice !== null) tell(prose(`${notice}.`));
  }

  /** @param {() => Promise<void>} work */
  #attempt(work) {
    return this.#inTurn(async () => {
      const error = await work().then(() => null, asServiceError);
      if (error) await this.#look().catch(asServiceError);
      this.error = error;
      this.changed.emit();
    });
  }

  /** @param {() => Promise<unknown>} work */
  #inTurn(work) {
    this.#queue = this.#queue.then(work).then(() => {}, reportError);
    return this.#queue;
  }
}
