// Keeps the earlier texts of a draft.

/** @import { Draft, Version } from "./stored.js" */

const PAUSE = 5 * 60_000;
/** An edit that takes out more characters than this may well be a slip. */
const LARGE_CUT = 80;
/** These bound only the versions that typing leaves. */
const MOST_VERSIONS = 30;
const MOST_CHARACTERS = 200_000;

/**
 * Gives the history once `text` has been typed in the draft's place.
 * @param {Draft} draft
 * @param {string} text
 */
export function afterTyping(draft, text) {
  const isMilestone = Date.now() - draft.time > PAUSE || cutLength(draft.text, text) > LARGE_CUT;
  return isMilestone ? withVersion(draft.history, draft.text, "typed") : draft.history;
}

/**
 * @param {Version[]} history
 * @param {string} text
 * @param {Version["cause"]} cause
 */
export function withVersion(history, text, cause) {
  if (text.trim() === "" || history.some((it) => it.text === text && it.cause !== "typed")) return history;
  const versions = [{ time: Date.now(), text, cause }, ...history.filter((it) => it.text !== text)];
  let [count, characters] = [0, 0];
  return versions.filter((version) => {
    if (version.cause !== "typed") return true;
    count += 1;
    characters += version.text.length;
    return count === 1 || (count <= MOST_VERSIONS && characters <= MOST_CHARACTERS);
  });
}

/**
 * Measures how much of `before` lies between the ends that it shares with `after`.
 * @param {string} before
 * @param {string} after
 */
function cutLength(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head += 1;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  return before.length - head - tail;
}
