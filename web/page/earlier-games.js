// Games that others have taken the place of, each with its rules.

/** @import { EarlierGame } from "./stored.js" */
import { button, byId, fill } from "./dom.js";
import { Stored } from "./store.js";

const MOST_GAMES = 20;

export class EarlierGames {
  kept = new Stored("earlier-games", /** @type {EarlierGame[]} */ ([]));

  /**
   * A game that is only the start of another adds nothing.
   * @param {EarlierGame} latest
   */
  keep(latest) {
    const startsWith = (/** @type {EarlierGame} */ whole, /** @type {EarlierGame} */ { game }) =>
      whole.game.fen === game.fen && game.moves.every((move, index) => move === whole.game.moves[index]);
    const { isBorrowed, fen, moves } = latest.game;
    const others = this.kept.reload();
    if (isBorrowed || (fen === null && moves.length === 0) || others.some((other) => startsWith(other, latest))) return;
    this.kept.set([latest, ...others.filter((other) => !startsWith(latest, other))].slice(0, MOST_GAMES));
  }

  /** @param {(earlier: EarlierGame) => unknown} restore */
  show(restore) {
    const games = this.kept.reload();
    const label = (/** @type {EarlierGame} */ { title, game: { moves } }) =>
      `${title}, ${moves.length} ${moves.length === 1 ? "ply" : "plies"}`;
    fill(byId("earlier-games"), ...games.map((earlier) => button(label(earlier), () => restore(earlier))));
    byId("earlier").hidden = games.length === 0;
  }
}
