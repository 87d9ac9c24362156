// Adds to a game without ever taking from it.

/** @import { Rules } from "../rules/draft.js" */
/** @import { Mover, View } from "../service.js" */
/** @import { Game, KeptRules } from "../storage/stored.js" */
import { newStamp } from "../storage/records.js";

const PLIES_IN_ENDING = 3;

/**
 * Gives the game that goes on from the position of `view`. It is a new one if it would drop a move of the old, or if
 * the rules have changed.
 * @param {Game} game
 * @param {View} view
 * @param {Rules} rules
 * @returns {Game}
 */
export function continued(game, { ply, notice, startFen }, rules) {
  const hasSameRules = game.fingerprint === null ? game.rules === rules.text : game.fingerprint === rules.fingerprint;
  const isExtension = ply === game.moves.length && notice === null && hasSameRules;
  return {
    ...underRules(game, rules),
    ...(isExtension ? {} : newStamp()),
    // A set-up that the rules no longer allow has given way to their own start.
    fen: game.fen !== null && notice !== null ? startFen : game.fen,
    moves: game.moves.slice(0, ply),
    movers: upTo(ply - 1, game.movers ?? {}),
    comments: upTo(ply, game.comments),
    result: null,
    cutShort: null,
  };
}

/**
 * @param {Game} game
 * @param {string} key
 * @param {Mover} mover
 * @returns {Game}
 */
export function withMove(game, key, mover) {
  return { ...game, moves: [...game.moves, key], movers: { ...game.movers, [game.moves.length]: mover } };
}

/** Says whether any of its moves was made in the workbench. @param {Game} game */
export function isPlayedOn({ movers = {} }) {
  return Object.keys(movers).length > 0;
}

/**
 * @template T
 * @param {number} last
 * @param {Record<number, T>} byPly
 */
function upTo(last, byPly) {
  return Object.fromEntries(Object.entries(byPly).filter(([ply]) => Number(ply) <= last));
}

/**
 * @template {KeptRules} T
 * @param {T} record
 * @param {Rules} rules
 * @returns {T}
 */
export function underRules(record, { text, standalone, fingerprint, title, draft }) {
  return { ...record, rules: text, standalone, fingerprint, title, draft };
}

/** Writes how a game ends, such as `… 12. 23-18 14x23 13. 27x18`. @param {View} view at the end of its game */
export function ending({ line, outcome, fen }) {
  const numbered = line
    .slice(-PLIES_IN_ENDING)
    .map(({ number, text }, index) => (index > 0 && number.endsWith("...") ? text : `${number} ${text}`));
  const moves = `${line.length > PLIES_IN_ENDING ? "… " : ""}${numbered.join(" ")}`;
  return [moves || fen, outcome].filter(Boolean).join(" · ");
}
