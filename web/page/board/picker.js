// Lets a move be chosen on the board, a square at a time. It only narrows down the routes that the service listed.

/** @import { PickableRoute, View } from "../service.js" */
/** @import { Board } from "./board.js" */
import { handOf } from "./hands.js";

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
  /** The path is the piece's square or its hand, then each square chosen so far. @type {string[]} */
  path = [];
  /** A step that could take either of two pieces has here the one that was chosen. @type {string[]} */
  victims = [];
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

  /** @param {PickableRoute} route */
  startOf({ from }) {
    return from ?? handOf(this.view?.side ?? "white");
  }

  /** @param {string[]} path */
  following([from, ...steps]) {
    const fits = (/** @type {PickableRoute} */ route) =>
      this.startOf(route) === from &&
      steps.every((square, index) => route.steps[index]?.includes(square)) &&
      this.victims.every((victim, index) => route.victims[index]?.includes(victim));
    return (this.view?.routes ?? []).filter(fits);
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

  /** Lists the pieces that the last step may take, if there is a choice of them. */
  choices() {
    const taken = this.following(this.path).map(({ victims }) => victims[this.path.length - 2] ?? []);
    return new Set(taken.map(String)).size > 1 ? taken.flat() : [];
  }

  cancel() {
    this.putPieceOn(this.path[0]);
    this.board.putBack();
    this.victims = [];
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
    const [routes, jumps, choices] = [this.following(path), path.length - 1, this.choices()];
    const onward = choices.length > 0 ? [] : routes;
    const all = path.length > 0 ? [] : (this.view?.routes ?? []);
    this.putPieceOn(path.at(-1));
    this.board.mark({
      movable: all.map((route) => this.startOf(route)),
      placeable: all.filter(({ from }) => from === null).flatMap(({ steps }) => steps[0]),
      selected: path.slice(-1),
      target: onward.flatMap(({ steps }) => steps[jumps] ?? []),
      "far-target": onward.flatMap(({ steps }) =>
        steps
          .slice(jumps + 1)
          .slice(-1)
          .flat(),
      ),
      choice: choices,
      jumped: routes[0]?.victims.slice(0, choices.length > 0 ? jumps - 1 : jumps).flat() ?? [],
    });
    this.game.prompt(jumps < 1 ? null : this.#question(routes, choices.length > 0));
  }

  /**
   * @param {PickableRoute[]} routes those that follow the path
   * @param {boolean} hasChoices
   */
  #question(routes, hasChoices) {
    if (hasChoices) {
      const mayTakeNone = routes.some(({ victims }) => victims.length === 0);
      return `Choose the piece to take${mayTakeNone ? ", or your own again to take none" : ""}`;
    }
    const mayStop = routes.some(({ steps }) => steps.length === this.path.length - 1);
    const [verb, noun] = this.view?.variant.takesBySteps ? ["Go on", "step"] : ["Jump on", "jump"];
    return mayStop ? `${verb}, or choose the piece again to stop here` : `Choose the next ${noun}`;
  }

  /** @param {string} square */
  lift(square) {
    if (!this.view || this.choices().length > 0) return null;
    if (square === handOf(this.view.side) && this.view.hands[this.view.side] > 0) {
      this.cancel();
      this.select([square]);
      return this.board.takeFromHand(this.view.side);
    }
    if (square !== this.path.at(-1)) {
      if (!this.view.pieces[square] || this.isOnTheWay(square)) return null;
      this.cancel();
      this.select([square]);
    }
    return this.board.pieces.get(this.path[0]) ?? null;
  }

  /** @param {string | null} square */
  drop(square) {
    this.board.putBack();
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
    const { pieces, side, hands } = this.view;
    const piece = pieces[square];
    if (this.choices().length > 0) {
      this.#chooseVictim(square);
    } else if (square === this.path.at(-1)) {
      const stop = this.following(this.path).find(({ steps }) => steps.length === this.path.length - 1);
      if (stop) this.game.play(stop.key, true);
      else this.cancel();
    } else if (!this.board.squares.has(square)) {
      this.cancel();
      if (square === handOf(side)) this.select([square]);
    } else if (piece && (this.path.length === 0 || (!this.isOnTheWay(square) && piece.side === side))) {
      this.cancel();
      this.select([square]);
    } else if (this.path.length > 0) {
      this.goTo(square, false);
    } else if (hands[side] > 0) {
      this.path = [handOf(side)];
      this.goTo(square, false);
    }
  }

  /** Settles what the last step takes. The piece that has moved stands for nothing at all. @param {string} square */
  #chooseVictim(square) {
    const quiet = this.following(this.path).find(({ victims }) => victims.length === 0);
    if (quiet && square === this.path.at(-1)) return void this.game.play(quiet.key, true);
    if (!this.choices().includes(square)) return this.cancel();
    this.victims[this.path.length - 2] = square;
    const routes = this.following(this.path);
    if (isOneMove(routes)) this.game.play(routes[0].key, routes[0].steps.length === this.path.length - 1);
    else this.select(this.path);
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
      const names = path.map((step) => this.view?.variant.squares[step]);
      this.cancel();
      this.game.tryMove(this.board.squares.has(path[0]) ? names.join("-") : `@${names[1]}`);
    }
  }
}
