// Lets a move be chosen on the board, a square at a time. It only narrows down the routes that the service listed.

/** @import { PickableRoute, View } from "../service.js" */
/** @import { Board } from "./board.js" */

/**
 * @typedef {object} Table
 * @property {(key: string, hasArrived: boolean) => unknown} play
 * @property {(text: string) => unknown} tryMove says why a move is illegal
 * @property {() => unknown} explainWait says why no move can be made now
 * @property {(text: string) => void} hint
 * @property {(text: string | null) => void} prompt
 */

/** @param {PickableRoute[]} routes */
function isOneMove(routes) {
  return new Set(routes.map(({ key }) => key)).size === 1;
}

export class Picker {
  /** The path is the piece's square, then each square chosen so far. @type {string[]} */
  path = [];
  /** @type {View | null} */
  view = null;

  /**
   * @param {Board} board
   * @param {Table} game
   */
  constructor(board, game) {
    this.board = board;
    this.game = game;
  }

  /** Starts afresh. `view` is null while no person may move. @param {View | null} view */
  reset(view) {
    this.view = view;
    this.cancel();
  }

  /** @param {string[]} path */
  following([from, ...steps]) {
    return (this.view?.routes ?? []).filter(
      (route) => route.from === from && steps.every((square, index) => route.steps[index]?.includes(square)),
    );
  }

  /** @param {string} square */
  endingOn(square) {
    return this.following(this.path).filter(({ steps }) => steps.at(-1)?.includes(square));
  }

  /**
   * Says whether the chosen piece can land there next, or end its capture there, as it may on its own start.
   * @param {string} square
   */
  isOnTheWay(square) {
    if (this.path.length === 0) return false;
    return this.following([...this.path, square]).length > 0 || this.endingOn(square).length > 0;
  }

  cancel() {
    this.putPieceOn(this.path[0]);
    this.select([]);
  }

  /** @param {string | undefined} square */
  putPieceOn(square) {
    const piece = this.board.pieces.get(this.path[0]);
    if (piece && square) piece.style.translate = this.board.translation(square);
  }

  /** @param {string[]} path */
  select(path) {
    this.path = path;
    const [routes, jumps] = [this.following(path), path.length - 1];
    this.putPieceOn(path.at(-1));
    this.board.mark({
      movable: path.length > 0 ? [] : (this.view?.routes ?? []).map(({ from }) => from),
      selected: path.slice(-1),
      target: routes.flatMap(({ steps }) => steps[jumps] ?? []),
      "far-target": routes.flatMap(({ steps }) =>
        steps
          .slice(jumps + 1)
          .slice(-1)
          .flat(),
      ),
      jumped: routes[0]?.captured.slice(0, jumps) ?? [],
    });
    const mayStop = routes.some(({ steps }) => steps.length === jumps);
    this.game.prompt(
      jumps < 1 ? null : mayStop ? "Jump on, or choose the piece again to stop here" : "Choose the next jump",
    );
  }

  /** @param {string} square */
  lift(square) {
    if (!this.view) return null;
    if (square !== this.path.at(-1)) {
      if (!this.view.pieces[square] || this.isOnTheWay(square)) return null;
      this.cancel();
      this.select([square]);
    }
    return this.board.pieces.get(this.path[0]) ?? null;
  }

  /** @param {string | null} square */
  drop(square) {
    if (square === null || square === this.path.at(-1)) this.select(this.path);
    else this.goTo(square, true);
  }

  miss() {
    if (this.path.length === 0) return;
    const isCheckered = this.board.figure.style === "checkered";
    this.game.hint(isCheckered ? "This game is played on the dark squares only." : "No piece can stand there.");
  }

  /** @param {string} square */
  choose(square) {
    if (!this.view) return void this.game.explainWait();
    const piece = this.view.pieces[square];
    if (square === this.path.at(-1)) {
      const stop = this.following(this.path).find(({ steps }) => steps.length === this.path.length - 1);
      if (stop) this.game.play(stop.key, true);
      else this.cancel();
    } else if (piece && (this.path.length === 0 || (!this.isOnTheWay(square) && piece.side === this.view.side))) {
      this.cancel();
      this.select([square]);
    } else if (this.path.length > 0) {
      this.goTo(square, false);
    }
  }

  /**
   * Takes the next step, or else goes to the end of a whole capture.
   * @param {string} square
   * @param {boolean} isDropped
   */
  goTo(square, isDropped) {
    const path = [...this.path, square];
    const [next, ending] = [this.following(path), this.endingOn(square)];
    // A square may be a step of one capture and the end of another. Then only a whole path decides.
    const isWhole = next.length > 0 && next.every(({ steps }) => steps.length === this.path.length);
    const routes = isWhole ? next : [...next, ...ending];
    if (isOneMove(routes)) {
      this.game.play(routes[0].key, (isWhole || ending.length > 0) && (isDropped || this.path.length > 1));
    } else if (next.length > 0) {
      this.select(path);
    } else if (routes.length > 0) {
      this.select(this.path);
      this.game.prompt("Several captures end there: choose the next jump");
    } else {
      this.cancel();
      this.game.tryMove(path.map((step) => this.view?.variant.squares[step]).join("-"));
    }
  }
}
