// Highlighting, completion and help for the editor, all drawn from the server's vocabulary table.

/** @import { Setting, Vocabulary } from "./types.js" */
/** @import { Completion, CompletionContext } from "@codemirror/autocomplete" */
/** @import { EditorState } from "@codemirror/state" */
import {
  autocompletion,
  classHighlighter,
  hoverTooltip,
  StreamLanguage,
  snippetCompletion,
  syntaxHighlighting,
} from "../vendor/codemirror.js";
import { capitalised, html, prose } from "./dom.js";

const STRING = /["“„](?:\\.|[^"”\n])*["”]?/u;
const COMMENT = /(?:#|\/\/).*/u;
const WORD = /[\p{L}_][\p{L}\d_-]*/u;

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

export class Language {
  /**
   * @param {Vocabulary} vocabulary
   * @param {[name: string, title: string][]} parents
   */
  constructor(vocabulary, parents) {
    this.vocabulary = vocabulary;
    this.parents = parents;
  }

  extensions() {
    const hover = hoverTooltip(({ state }, position) => {
      const help = this.helpAt(state, position);
      return help === null
        ? null
        : { pos: position, create: () => ({ dom: html("div", { class: "word-tip" }, prose(help)) }) };
    });
    const completion = autocompletion({ override: [(context) => this.complete(context)], icons: false });
    return [syntax, syntaxHighlighting(classHighlighter), completion, hover];
  }

  /**
   * The block that `position` is in, and the first word of its setting if that is complete.
   * @param {EditorState} state
   * @param {number} position
   */
  surroundings(state, position) {
    const text = state.sliceDoc(Math.max(0, position - 20_000), position).toLowerCase();
    const plain = text.replace(new RegExp(`${STRING.source}|${COMMENT.source}`, "gu"), (found) =>
      /^[#/]/.test(found) ? "#" : '"',
    );
    const open = plain.lastIndexOf("{");
    const block =
      open > plain.lastIndexOf("}")
        ? (/(\w+)[\s"#]*$/.exec(plain.slice(Math.max(0, open - 200), open))?.[1] ?? "")
        : "";
    const statement =
      plain
        .replace(/,[\s#]*/g, ", ")
        .split(/[\n;{}]/)
        .at(-1) ?? "";
    const name = /^\s*([\w-]+)[\s:=]/.exec(statement)?.[1] ?? null;
    const settings = Object.hasOwn(this.vocabulary, block) ? this.vocabulary[block] : [];
    return { block, name, settings, isInText: /[#"]$/.test(plain) };
  }

  /** @param {Setting | undefined} setting */
  wordsOf(setting) {
    return setting?.name === "extends" ? this.parents : (setting?.words ?? []);
  }

  /** @param {CompletionContext} context */
  complete(context) {
    const typed = context.matchBefore(/[\w-]*/);
    const { block, name, settings, isInText } = this.surroundings(context.state, context.pos);
    const startsValue = name !== null && context.matchBefore(new RegExp(`(?:${name}|flying|,) `, "i")) !== null;
    if (!typed || isInText || /^\d/.test(typed.text) || !(typed.text || startsValue || context.explicit)) return null;
    /** @type {Completion[]} */
    let options = settings.map(({ name, help }) => ({ label: name, detail: help.replaceAll("`", "") }));
    if (name !== null) {
      const words = this.wordsOf(settings.find((setting) => setting.name === name));
      options = words.map(([label, help]) => ({ label, detail: help.replaceAll("`", "") }));
    } else if (block === "") {
      const blocks = Object.keys(this.vocabulary).filter(Boolean);
      const heading = (/** @type {string} */ name) => (name === "test" ? 'test "#{title}"' : name);
      options.push(
        ...blocks.map((label) => snippetCompletion(`${heading(label)} {\n\t#{}\n}`, { label, detail: "a block" })),
      );
    }
    // A finished word needs no list, which would take the Enter meant for a new line.
    return options.some(({ label }) => label === typed.text) && !context.explicit
      ? null
      : { from: typed.from, options };
  }

  /**
   * One line on the word at `position`, or else on its setting.
   * @param {EditorState} state
   * @param {number} position
   */
  helpAt(state, position) {
    const range = state.wordAt(position);
    const word = range ? state.sliceDoc(range.from, range.to).toLowerCase() : "";
    const { name, settings, isInText } = this.surroundings(state, range?.from ?? position);
    const setting = settings.find((setting) => setting.name === (name ?? word));
    if (!setting || (isInText && name === null)) return null;
    const meaning = this.wordsOf(setting).find(([known]) => known === word)?.[1];
    if (meaning) return `\`${word}\`: ${meaning}.`;
    const values = setting.form || setting.words.map(([word]) => `\`${word}\``).join(", ");
    return `\`${setting.name}\`: ${setting.help}.${values && ` ${capitalised(values)}.`}`;
  }
}
