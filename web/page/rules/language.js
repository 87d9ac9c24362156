// Colours the editor's text, and asks the service about the word at the cursor.

/** @import { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete" */
/** @import { EditorState } from "@codemirror/state" */
import {
  autocompletion,
  classHighlighter,
  hoverTooltip,
  StreamLanguage,
  snippetCompletion,
  syntaxHighlighting,
} from "../../vendor/codemirror.js";
import { ask } from "../api.js";
import { html, prose } from "../dom.js";

const STRING = /["“„](?:\\.|[^"”\n])*["”]?/u;
const COMMENT = /(?:#|\/\/).*/u;
const WORD = /[\p{L}_][\p{L}\d_-]*/u;
const ONE_WORD = /^[\p{L}\d_-]*$/u;

/** @type {StreamLanguage<{ isAtName: boolean, depth: number, isInList: boolean }>} */
const syntax = StreamLanguage.define({
  startState: () => ({ isAtName: true, depth: 0, isInList: false }),
  token(stream, state) {
    if (stream.sol()) state.isAtName = !state.isInList;
    if (stream.eatSpace()) return null;
    if (stream.match(COMMENT)) return "comment";
    const { isAtName } = state;
    Object.assign(state, { isAtName: false, isInList: false });
    if (stream.match(STRING)) return "string";
    if (stream.match(/\d+/)) return "number";
    if (stream.match(WORD)) return !isAtName ? "atom" : state.depth === 0 ? "keyword" : "propertyName";
    const sign = stream.next() ?? "";
    if (sign === "{" || sign === "}") state.depth = sign === "{" ? 1 : 0;
    Object.assign(state, { isAtName: "{};".includes(sign), isInList: sign === "," });
    return "punctuation";
  },
  indent: (state, after, context) => (state.depth > 0 && !after.startsWith("}") ? context.unit : 0),
  languageData: { commentTokens: { line: "#" }, indentOnInput: /^\s*\}$/, wordChars: "-" },
});

/** @param {CompletionContext} context */
async function complete({ state, pos, explicit }) {
  const request = { rules: state.doc.toString(), offset: pos, isExplicit: explicit };
  const found = await ask("complete", request).catch(() => null);
  if (!found || found.options.length === 0) return null;
  const options = found.options.map(({ label, detail, snippet }) =>
    snippet === null ? { label, detail } : snippetCompletion(snippet, { label, detail }),
  );
  const { from, to, isPrefix } = found;
  // While the user is only typing, the service closes the list at a finished word.
  if (isPrefix) return { from, to, options, validFor: explicit ? ONE_WORD : undefined };
  return { from, to, options, filter: false, update: narrowing(options) };
}

/**
 * A list that was asked for inside or after a word has every value, until the user types. From then on it has those that
 * start with what is before the cursor.
 * @param {Completion[]} all
 * @returns {CompletionResult["update"]}
 */
function narrowing(all) {
  return (current, from, to, { state, pos }) => {
    const typed = state.sliceDoc(from, pos).toLowerCase();
    if (!ONE_WORD.test(typed)) return null;
    return { ...current, from, to, options: all.filter(({ label }) => label.startsWith(typed)) };
  };
}

/**
 * Fetches one line on the word at `offset`, or else on its setting.
 * @param {EditorState} state
 * @param {number} offset
 */
export async function helpAt(state, offset) {
  const help = await ask("hover", { rules: state.doc.toString(), offset }).catch(() => null);
  return help?.text ?? null;
}

const hover = hoverTooltip(async ({ state }, position) => {
  const help = await helpAt(state, position);
  if (help === null) return null;
  return { pos: position, create: () => ({ dom: html("div", { class: "word-tip" }, prose(help)) }) };
});

export const language = [
  syntax,
  syntaxHighlighting(classHighlighter),
  autocompletion({ override: [complete], icons: false }),
  hover,
];
