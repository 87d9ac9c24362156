// Sets up the text editor.

/** @import { Problem } from "../service.js" */
/** @import { EditorState } from "@codemirror/state" */
import * as cm from "../../vendor/codemirror.js";
import { byId, fill, prose } from "../dom.js";
import { Signal } from "../signal.js";
import { helpAt, language } from "./language.js";

const FIRST_HELP = "Change a word, and the board follows. `Ctrl-Space` lists what can go where the cursor is.";

/** @type {import("@codemirror/state").StateEffectType<number | null>} */
const lightUp = cm.StateEffect.define();

/** Marks the line that decided the last illegal move. */
const decidingLine = cm.StateField.define({
  create: () => cm.Decoration.none,
  update(lit, change) {
    const effect = change.effects.find((effect) => effect.is(lightUp));
    if (!effect) return change.docChanged ? cm.Decoration.none : lit;
    if (effect.value === null) return cm.Decoration.none;
    return cm.Decoration.set(
      cm.Decoration.line({ class: "deciding-line" }).range(change.state.doc.lineAt(effect.value).from),
    );
  },
  provide: (field) => cm.EditorView.decorations.from(field),
});

export class Editor {
  view = new cm.EditorView({ parent: byId("editor") });
  /** The text, the cursor or the focus has changed. */
  moved = new Signal();

  /** @param {(text: string) => void} onChange called for what the user types */
  constructor(onChange) {
    const listener = cm.EditorView.updateListener.of(({ docChanged, selectionSet, focusChanged, state }) => {
      if (docChanged) onChange(state.doc.toString());
      if (docChanged || selectionSet) this.showHelp(state);
      if (docChanged || selectionSet || focusChanged) this.moved.emit();
    });
    this.extensions = [
      [cm.lineNumbers(), cm.lintGutter(), cm.highlightActiveLineGutter(), cm.EditorView.lineWrapping],
      [cm.history(), cm.bracketMatching(), cm.indentOnInput(), language, decidingLine, listener],
      cm.keymap.of([{ key: "Tab", run: cm.acceptCompletion }, ...cm.defaultKeymap, ...cm.historyKeymap]),
      cm.EditorView.contentAttributes.of({ "aria-label": "The rules, as text" }),
    ];
  }

  /** Starts afresh, so that Ctrl-Z cannot bring back another text. @param {string} text */
  load(text) {
    this.view.setState(cm.EditorState.create({ doc: text, extensions: this.extensions }));
    this.view.scrollDOM.scrollTop = 0;
    fill(byId("word-help"), prose(FIRST_HELP));
    this.moved.emit();
  }

  /** Types a square's name. After another square, it goes on with that one's line. @param {string} name */
  addSquare(name) {
    const { state } = this.view;
    const cursor = state.selection.main.head;
    const end = cursor + (/^[\w-]*/.exec(state.sliceDoc(cursor))?.[0].length ?? 0);
    const before = state.sliceDoc(end - 1, end);
    const insert = (/\d/.test(before) ? "-" : /[\s-]/.test(before) ? "" : " ") + name;
    this.view.dispatch({ changes: { from: end, insert }, selection: { anchor: end + insert.length } });
  }

  /** @param {EditorState} state */
  async showHelp(state) {
    const cursor = state.selection.main.head;
    const help = await helpAt(state, cursor);
    const isCurrent = state.doc === this.view.state.doc && cursor === this.view.state.selection.main.head;
    if (isCurrent) fill(byId("word-help"), prose(help ?? FIRST_HELP));
  }

  /** @param {Problem} problem */
  rangeOf({ span }) {
    const [from, to] = (span ?? [0, 0]).map((offset) => Math.min(offset, this.view.state.doc.length));
    return { from, to };
  }

  /** @param {Problem} problem */
  lineOf(problem) {
    return this.view.state.doc.lineAt(this.rangeOf(problem).from).number;
  }

  /** @param {Problem} problem */
  select(problem) {
    const { from, to } = this.rangeOf(problem);
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.view.focus();
  }

  /**
   * @param {Problem[]} problems
   * @param {(problem: Problem) => Node} describe
   */
  underline(problems, describe) {
    const marks = problems.map((problem) => ({
      ...this.rangeOf(problem),
      severity: problem.severity,
      message: problem.message,
      renderMessage: () => describe(problem),
    }));
    this.view.dispatch(cm.setDiagnostics(this.view.state, marks));
  }

  /** @param {Problem | null} problem */
  lightUp(problem) {
    const position = problem?.span ? this.rangeOf(problem).from : null;
    this.view.dispatch({ effects: lightUp.of(position) });
    // Only the editor scrolls: on a phone, moving the page would take the board away.
    if (position !== null)
      this.view.scrollDOM.scrollTop = this.view.lineBlockAt(position).top - this.view.scrollDOM.clientHeight / 2;
  }
}
