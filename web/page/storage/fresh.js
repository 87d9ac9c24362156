// Drafts and games that have not been stored yet. They are stored at their first change.

/** @import { Draft, Game, Score } from "./stored.js" */
import { newStamp } from "./records.js";

/** @param {string} text @returns {Draft} */
export function freshDraft(text) {
  // Until the text has been compiled, which a broken one never is.
  const title = /^\s*variant\s*["“„](.*?)["”]/im.exec(text)?.[1] ?? "Untitled";
  return { ...newStamp(), text, valid: text, title, fingerprint: null, file: null, history: [] };
}

/** Gives a draft with the present or an earlier `text` of another. @param {Draft} draft @param {string} text */
export function freshCopy(draft, text) {
  return {
    ...freshDraft(text),
    valid: text === draft.text ? draft.valid : text,
    copyOf: draft.file?.path ?? draft.copyOf,
  };
}

/** @param {Partial<Score>} score @returns {Game} */
export function freshGame(score = {}) {
  const empty = { fen: null, moves: [], comments: {}, source: null, players: null, result: null };
  const noRules = { rules: "", standalone: null, fingerprint: null, title: "", draft: null, ending: null };
  return { ...empty, ...noRules, ...score, ...newStamp() };
}
