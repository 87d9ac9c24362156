// Adding to a game without ever taking from it.

/** @import { Rules } from "../rules/draft.js" */
/** @import { View } from "../service.js" */
/** @import { Game } from "../storage/stored.js" */
import { newStamp } from "../storage/records.js";

const PLIES_IN_ENDING = 3;

/**
 * The game that goes on from the position of `view`, with `more`. It is a new one if it would drop a move of the old,
 * or if the rules have changed.
 * @param {Game} game
 * @param {View} view
 * @param {string[]} more
 * @param {Rules} rules
 * @returns {Game}
 */
export function continued(game, { ply, notice, startFen }, more, rules) {
  const hasSameRules = game.fingerprint === null ? game.rules === rules.text : game.fingerprint === rules.fingerprint;
  const isExtension = ply === game.moves.length && notice === null && hasSameRules;
  return {
    ...underRules(game, rules),
    ...(isExtension ? {} : newStamp()),
    // A set-up that the rules no longer allow has given way to their own start.
    fen: game.fen !== null && notice !== null ? startFen : game.fen,
    moves: [...game.moves.slice(0, ply), ...more],
    comments: Object.fromEntries(Object.entries(game.comments).filter(([plies]) => Number(plies) <= ply)),
    result: null,
  };
}

/**
 * @param {Game} game
 * @param {Rules} rules
 * @returns {Game}
 */
export function underRules(game, { text, standalone, fingerprint, title, draft }) {
  return { ...game, rules: text, standalone, fingerprint, title, draft };
}

/** Such as `… 12. 23-18 14x23 13. 27x18`. @param {View} view at the end of its game */
export function ending({ line, outcome, fen }) {
  const numbered = line
    .slice(-PLIES_IN_ENDING)
    .map(({ number, text }, index) => (index > 0 && number.endsWith("...") ? text : `${number} ${text}`));
  const moves = `${line.length > PLIES_IN_ENDING ? "… " : ""}${numbered.join(" ")}`;
  return [moves || fen, outcome].filter(Boolean).join(" · ");
}
