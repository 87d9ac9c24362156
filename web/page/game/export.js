// Writes a game as PDN.

/** @import { GameState } from "../service.js" */
/** @import { Game } from "../storage/stored.js" */
import { ask } from "../api.js";

/** Gives the game under the rules that it is kept with. @param {Game} game @returns {GameState} */
export function ownState({ rules, standalone, fen, moves, earlierPlies }) {
  return { rules: standalone ?? rules, fen, moves, earlierPlies, ply: 0 };
}

/**
 * Gives the text, and a sentence for the user if any move is only in a comment.
 * @param {Game} game
 * @param {GameState} state
 */
export async function exportGame({ source, players, movers = {}, comments, result, cutShort = null }, state) {
  const { text, notice } = await ask("export", {
    state,
    source,
    notes: { players, movers, comments, result, cutShort },
  });
  return { text, warning: notice && `The PDN has the last moves only in a comment: ${notice}.` };
}
