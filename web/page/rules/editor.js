// The text editor, with its underlines and the list of problems below it.

/** @import { Problem } from "../service.js" */
/** @import { EditorState } from "@codemirror/state" */
import * as cm from "../../vendor/codemirror.js";
import { button, byId, capitalised, fill, html, prose } from "../dom.js";
import { helpAt, language } from "./language.js";

const FIRST_HELP = "Change a word, and the board follows. `Ctrl-Space` lists what can go where the cursor is.";

/** @type {import("@codemirror/state").StateEffectType<number | null>} */
const lightUp = cm.StateEffect.define();

/** The line that decided the last illegal move. */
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
  /**
   * @param {string} text
   * @param {(text: string) => void} onChange
   */
  constructor(text, onChange) {
    const listener = cm.EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
      if (docChanged) onChange(state.doc.toString());
      if (docChanged || selectionSet) this.showHelp(state);
    });
    this.view = new cm.EditorView({
      doc: text,
      parent: byId("editor"),
      extensions: [
        [cm.lineNumbers(), cm.lintGutter(), cm.highlightActiveLineGutter(), cm.EditorView.lineWrapping],
        [cm.history(), cm.bracketMatching(), cm.indentOnInput(), language, decidingLine, listener],
        cm.keymap.of([{ key: "Tab", run: cm.acceptCompletion }, ...cm.defaultKeymap, ...cm.historyKeymap]),
        cm.EditorView.contentAttributes.of({ "aria-label": "The rules, as text" }),
      ],
    });
    fill(byId("word-help"), prose(FIRST_HELP));
  }

  /** @param {EditorState} state */
  async showHelp(state) {
    const cursor = state.selection.main.head;
    const help = await helpAt(state, cursor);
    const isCurrent = state.doc === this.view.state.doc && cursor === this.view.state.selection.main.head;
    if (isCurrent) fill(byId("word-help"), prose(help ?? FIRST_HELP));
  }

  /** @param {string} text */
  replace(text) {
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: text },
      selection: { anchor: 0 },
      scrollIntoView: true,
    });
  }

  /** @param {Problem} problem */
  rangeOf({ span }) {
    const [from, to] = (span ?? [0, 0]).map((offset) => Math.min(offset, this.view.state.doc.length));
    return { from, to };
  }

  /**
   * @param {Problem[]} problems
   * @param {string | null} remark
   */
  showProblems(problems, remark) {
    const marks = problems.map((problem) => ({
      ...this.rangeOf(problem),
      severity: problem.severity,
      message: problem.message,
      renderMessage: () => describe(problem),
    }));
    this.view.dispatch(cm.setDiagnostics(this.view.state, marks));
    const items = problems.map((problem) => {
      const { from, to } = this.rangeOf(problem);
      const goThere = () => {
        this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
        this.view.focus();
      };
      return html(
        "li",
        { class: problem.severity },
        button(`Line ${this.view.state.doc.lineAt(from).number}`, goThere),
        describe(problem),
      );
    });
    fill(byId("problems"), ...items, remark !== null && html("li", {}, prose(remark)));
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

/** @param {Problem} problem */
function describe({ code, message, label, help, inherited, file }) {
  const detail = code === "test-failed" && label ? `: ${label}` : "";
  const place = inherited === null ? "" : ` (in ${file})`;
  return html(
    "div",
    {},
    prose(capitalised(message) + detail + place),
    help !== null && html("div", { class: "quiet" }, prose(capitalised(help))),
  );
}
