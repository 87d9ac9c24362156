// The text being edited: keeping it, checking it and saving it.

/** @import { Problem, Start } from "./service.js" */
import { ask, Fault } from "./api.js";
import { byId, capitalised, download, fill, on, prose, tell } from "./dom.js";
import { Editor } from "./rules/editor.js";
import { Stored } from "./store.js";

/** Underlines wait for a pause in typing. The board does not. */
const CHECK_DELAY = 200;
const SHELF_SIZE = 20;

export class Draft {
  /** Called with each text that is typed; it says whether the text is valid. @type {(text: string) => Promise<boolean>} */
  onChange = async () => false;
  title = "variant";
  checkTimer = 0;

  /**
   * @param {Start} start
   * @param {string} key
   * @param {string} firstText
   */
  constructor({ file, gallery }, key, firstText) {
    this.file = file;
    // `base` is the text last loaded or saved, and `valid` the last that had no errors.
    this.kept = new Stored(`${key}:draft`, {
      text: firstText,
      valid: firstText,
      base: firstText,
      stamp: file?.stamp ?? "",
    });
    /** Drafts that something else has taken the place of. @type {Stored<string[]>} */
    this.shelf = new Stored("shelf", /** @type {string[]} */ ([]));
    const { text, base } = this.kept.value;
    if (file?.stamp && (text === base || base === file.text)) {
      this.kept.change({ text: text === base ? file.text : text, base: file.text, stamp: file.stamp });
    }
    this.editor = new Editor(this.kept.value.text, (text) => this.edited(text));
    this.starters = gallery.map(({ worksheet }) => worksheet);
    this.listen();
  }

  listen() {
    if (this.file) byId("file-name").textContent = this.file.name;
    on("save", () => this.save());
    on("download-draft", () => download(this.title, "rules", this.kept.value.text));
    on("load-from-disk", () => this.loadFromDisk().catch((fault) => this.showConflict(fault)));
    addEventListener("keydown", (event) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.save();
    });
    this.kept.onOverwritten(() => this.shelve());
  }

  /** @param {string} text */
  async edited(text) {
    this.kept.change({ text });
    clearTimeout(this.checkTimer);
    this.checkTimer = setTimeout(() => this.check(text), CHECK_DELAY);
    const isValid = await this.onChange(text);
    if (text !== this.kept.value.text) return;
    if (isValid) this.kept.change({ valid: text });
    this.showState();
  }

  showState() {
    const { text, valid, base } = this.kept.value;
    const saved = !this.file ? "" : text === base ? "Saved" : "Not saved";
    byId("draft-state").textContent = [saved, text === valid ? "" : "The board has the last valid rules"]
      .filter(Boolean)
      .join(" · ");
  }

  /** @param {string} rules */
  async check(rules) {
    const refused = (/** @type {Fault} */ { code, message, help }) => {
      /** @type {Problem} */
      const problem = {
        severity: "error",
        code,
        message,
        help,
        label: null,
        file: null,
        line: null,
        column: null,
        span: null,
        inherited: null,
      };
      return { problems: code === "unreachable" ? [] : [problem], isCutShort: false };
    };
    const { problems, isCutShort } = await ask("check", { rules }).catch(refused);
    const remark = isCutShort ? "Some tests are too slow to run here; `draughtsman check` runs them all." : null;
    if (rules === this.kept.value.text) this.editor.showProblems(problems, remark);
  }

  shelve() {
    const { text } = this.kept.value;
    if (this.starters.includes(text) || text.trim() === "") return;
    this.shelf.set([text, ...this.shelf.reload().filter((earlier) => earlier !== text)].slice(0, SHELF_SIZE));
  }

  /** The shelf, and the drafts of workbenches that were started on something else. */
  earlierTexts() {
    const elsewhere = Stored.everyEndingIn(":draft").map((draft) => /** @type {{ text: string }} */ (draft).text);
    const texts = new Set([...this.shelf.reload(), ...elsewhere]);
    return [...texts].filter((text) => text !== this.kept.value.text && !this.starters.includes(text));
  }

  /** @param {string} text */
  replace(text) {
    this.shelve();
    this.editor.replace(text);
  }

  async save() {
    const { text, stamp } = this.kept.value;
    if (!this.file) return download(this.title, "rules", text);
    try {
      const saved = await ask("save", { path: this.file?.path ?? "", rules: text, stamp });
      this.kept.change({ base: text, stamp: saved.stamp });
      if (saved.notice !== null) tell(prose(`${saved.notice}.`));
      byId("conflict").hidden = true;
      this.showState();
    } catch (fault) {
      this.showConflict(fault);
    }
  }

  async loadFromDisk() {
    const { file } = await ask("start", {});
    if (!file?.stamp) throw new Fault({ code: "unreadable", message: "the file can no longer be read" });
    this.kept.change({ base: file.text, stamp: file.stamp });
    this.replace(file.text);
    byId("conflict").hidden = true;
  }

  /** @param {unknown} fault */
  showConflict(fault) {
    if (!(fault instanceof Fault)) throw fault;
    fill(byId("conflict-text"), prose(`${capitalised(fault.message)}.`));
    byId("conflict").hidden = false;
  }
}
