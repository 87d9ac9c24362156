// Makes drafts, games and set-ups that have not been stored yet. They are stored at their first change.

/** @import { Arrangement, Draft, Game, Score, Setup } from "./stored.js" */
import { newStamp } from "./records.js";

const NO_RULES = { rules: "", standalone: null, fingerprint: null, title: "", draft: null };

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
  return { ...empty, ...NO_RULES, ending: null, ...score, ...newStamp() };
}

/** @param {Arrangement} arrangement @returns {Setup} */
export function freshSetup({ pieces, side, hands }) {
  return { ...newStamp(), ...NO_RULES, pieces, side, hands, undo: [], redo: [] };
}
