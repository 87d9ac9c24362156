// Holds the text being edited, and the last valid rules that it has given.

/** @import { Compiled } from "../service.js" */
/** @import { Draft as DraftRecord } from "../storage/stored.js" */
import { ask, isUnreachable, reconnected } from "../api.js";
import { tell } from "../notices.js";
import { Signal } from "../signal.js";
import { freshDraft } from "../storage/fresh.js";
import { afterTyping, withVersion } from "../storage/history.js";
import { drafts } from "../storage/records.js";
import { Editor } from "./editor.js";

/** @typedef {Compiled & { text: string, draft: string | null }} Rules */

export class Draft {
  record = freshDraft("");
  /** The board plays by these rules. @type {Rules | null} */
  rules = null;
  /** Says whether the text has an error, so that `rules` are earlier ones, or none. */
  isBroken = false;
  /** The record has changed, or another has been opened. */
  changed = new Signal();
  /** `rules` or `isBroken` has changed. */
  compiled = new Signal();
  editor = new Editor((text) => this.#edited(text));
  /** Texts are numbered as they are sent, since the answers may come in any order. */
  #edits = { latest: 0, applied: 0 };

  /** @param {string | null} servedPath the file that the server was started on */
  constructor(servedPath) {
    this.servedPath = servedPath;
    reconnected.listen(() => this.#compile());
  }

  /** Says whether a draft's `extends` means what the served file's would. @param {DraftRecord} record */
  isOfFile({ file, copyOf } = this.record) {
    return this.servedPath !== null && (file?.path ?? copyOf) === this.servedPath;
  }

  /** Says whether the text is valid, and extends no file. */
  standsAlone() {
    return !this.isBroken && this.rules?.standalone === null;
  }

  /** Compiles and checks the text again, since a file that it may extend has changed. */
  async followParents() {
    const before = this.rules;
    this.changed.emit();
    await this.#compile();
    if (before && this.rules?.text === before.text && this.rules.standalone !== before.standalone) {
      tell("A file that these rules extend has changed on disk, and the board follows it.");
    }
  }

  /** @param {DraftRecord} record */
  open(record) {
    this.record = record;
    this.rules = null;
    this.isBroken = false;
    this.#edits.applied = this.#edits.latest;
    this.editor.load(record.text);
    this.changed.emit();
    return this.#compile();
  }

  /** Puts other text in this draft. The old goes into its history, where no Ctrl-Z reaches it. @param {string} text */
  replace(text) {
    this.#change({ text, history: withVersion(this.record.history, this.record.text, "replaced") });
    this.editor.load(text);
    return this.#compile();
  }

  /** @param {string} text a version of the file that is about to be saved over */
  keepFromDisk(text) {
    this.#change({ history: withVersion(this.record.history, text, "disk") });
  }

  /** @param {DraftRecord["file"]} file */
  noteFile(file) {
    this.record = drafts.note(this.record, { file });
    this.changed.emit();
  }

  /** @param {string} text */
  async #edited(text) {
    const { id } = this.record;
    this.#change({ text, history: afterTyping(this.record, text) });
    const isForked = id !== this.record.id;
    await this.#compile();
    if (isForked) tell("Another tab has changed this draft too. Both versions are kept, under My work.");
  }

  /** @param {Partial<DraftRecord>} changes */
  #change(changes) {
    this.record = drafts.change(this.record, changes);
    this.changed.emit();
  }

  async #compile() {
    const edit = ++this.#edits.latest;
    const { text, valid } = this.record;
    try {
      const own = await this.#rulesOf(text);
      const rules = own ?? this.rules ?? (valid === text ? null : await this.#rulesOf(valid));
      if (edit <= this.#edits.applied) return;
      if (own) this.#edits.applied = edit;
      if (edit === this.#edits.latest) this.isBroken = own === null;
      if (rules && (own || !this.rules)) this.#use(rules);
      this.compiled.emit();
    } catch (thrown) {
      // It is compiled again when the server is back.
      if (!isUnreachable(thrown)) throw thrown;
    }
  }

  /** @param {Rules} rules */
  #use(rules) {
    this.rules = rules;
    const { text: valid, title, fingerprint, standalone } = rules;
    this.record = drafts.note(this.record, { valid, title, fingerprint, standalone });
  }

  /** @param {string} text @returns {Promise<Rules | null>} null if it has an error */
  async #rulesOf(text) {
    try {
      return { ...(await ask("compile", { rules: text, isFile: this.isOfFile() })), text, draft: this.record.id };
    } catch (thrown) {
      if (isUnreachable(thrown)) throw thrown;
      return null;
    }
  }
}
