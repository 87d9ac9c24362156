// A game as PDN.

/** @import { GameState } from "../service.js" */
/** @import { Game } from "../storage/stored.js" */
import { ask } from "../api.js";

/** Gives the game under the rules that it is kept with. @param {Game} game @returns {GameState} */
export function ownSheet({ rules, standalone, fen, moves, earlierPlies }) {
  return { rules: standalone ?? rules, fen, moves, earlierPlies, ply: 0 };
}

/**
 * Gives the text, and a sentence for the user if any move is only in a comment.
 * @param {Game} game
 * @param {GameState} sheet
 */
export async function exportGame({ source, players, movers = {}, comments, result, cutShort = null }, sheet) {
  const { text, notice } = await ask("export", {
    sheet,
    source,
    notes: { players, movers, comments, result, cutShort },
  });
  return { text, warning: notice && `The PDN has the last moves only in a comment: ${notice}.` };
}
