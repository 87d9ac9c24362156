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

/** Names a move apart from its bonus, which is chosen last. @param {PickableRoute} route */
function withoutBonus({ key, bonus }) {
  return bonus === null ? key : key.slice(0, key.indexOf("~"));
}

/** @param {PickableRoute[]} routes */
function isOneMove(routes) {
  return new Set(routes.map(withoutBonus)).size === 1;
}

export class Picker {
  /** The path is the piece's square or its hand, then each square chosen so far. @type {string[]} */
  path = [];
  /** A step that could take either of two pieces has here the one that was chosen. @type {string[]} */
  victims = [];
  /** The move starts with the huff of this piece. @type {string | null} */
  huffed = null;
  /** This capture has been made, and waits for the choice of its bonus. @type {PickableRoute | null} */
  capture = null;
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

  /** Lists the routes that go with the huff that has been chosen, or with none. */
  routes() {
    return (this.view?.routes ?? []).filter(({ huffed }) => huffed === this.huffed);
  }

  /** Gives what stands on a square, once any huff is made. @param {string} square */
  pieceOn(square) {
    return square === this.huffed ? undefined : this.view?.pieces[square];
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
    return this.routes().filter(fits);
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
    this.huffed = null;
    this.#deselect();
  }

  #deselect() {
    this.capture = null;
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
    const all = path.length > 0 ? [] : this.routes();
    const huffable = (this.view?.routes ?? []).map(({ huffed }) => huffed ?? "");
    this.putPieceOn(path.at(-1));
    this.board.mark({
      movable: all.map((route) => this.startOf(route)),
      placeable: all.filter(({ from }) => from === null).flatMap(({ steps }) => steps[0] ?? []),
      selected: path.slice(-1),
      target: onward.flatMap(({ steps }) => steps[jumps] ?? []),
      "far-target": onward.flatMap(({ steps }) =>
        steps
          .slice(jumps + 1)
          .slice(-1)
          .flat(),
      ),
      choice: choices,
      huffable,
      huffed: this.huffed === null ? [] : [this.huffed],
      jumped: routes[0]?.victims.slice(0, choices.length > 0 ? jumps - 1 : jumps).flat() ?? [],
    });
    const afterHuff = this.huffed && "Now move, or choose the huffed piece again to spare it";
    this.game.prompt(jumps < 1 ? afterHuff : this.#question(routes, choices.length > 0));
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
    if (!this.view || this.capture || this.choices().length > 0) return null;
    if (square === handOf(this.view.side) && this.view.hands[this.view.side] > 0) {
      this.#deselect();
      this.select([square]);
      return this.board.takeFromHand(this.view.side);
    }
    if (square !== this.path.at(-1)) {
      if (!this.pieceOn(square) || this.view.offenders.includes(square) || this.isOnTheWay(square)) return null;
      this.#deselect();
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
    const { side, hands, offenders } = this.view;
    const piece = this.pieceOn(square);
    if (this.capture) {
      this.#chooseBonus(this.capture, square);
    } else if (this.choices().length > 0) {
      this.#chooseVictim(square);
    } else if (offenders.includes(square) && !this.isOnTheWay(square)) {
      this.#chooseOffender(square);
    } else if (square === this.path.at(-1)) {
      const stop = this.following(this.path).find(({ steps }) => steps.length === this.path.length - 1);
      if (stop) this.#finish(stop, true);
      else this.#deselect();
    } else if (!this.board.squares.has(square)) {
      this.#deselect();
      if (square === handOf(side)) this.select([square]);
    } else if (piece && (this.path.length === 0 || (!this.isOnTheWay(square) && piece.side === side))) {
      this.#deselect();
      this.select([square]);
    } else if (this.path.length > 0) {
      this.goTo(square, false);
    } else if (hands[side] > 0) {
      this.path = [handOf(side)];
      this.goTo(square, false);
    }
  }

  /** Huffs a piece, or spares the one that was huffed. @param {string} square */
  #chooseOffender(square) {
    this.huffed = square === this.huffed ? null : square;
    const whole = this.routes().find(({ steps }) => steps.length === 0);
    if (whole) this.game.play(whole.key, true);
    else this.#deselect();
  }

  /**
   * Plays a move, or first asks for its bonus if there is a choice of that.
   * @param {PickableRoute} route
   * @param {boolean} hasArrived
   */
  #finish(route, hasArrived) {
    const bonuses = this.#withEachBonus(route).map(({ bonus }) => bonus ?? "");
    if (new Set(bonuses).size === 1) return void this.game.play(route.key, hasArrived);
    this.capture = route;
    const end = route.steps.at(-1) ?? [];
    this.putPieceOn(end[0]);
    this.board.mark({ selected: end, target: [], "far-target": [], choice: bonuses, jumped: route.victims.flat() });
    this.game.prompt("Choose a second piece to remove");
  }

  /** @param {PickableRoute} capture */
  #withEachBonus(capture) {
    return this.routes().filter((route) => withoutBonus(route) === withoutBonus(capture));
  }

  /**
   * @param {PickableRoute} capture
   * @param {string} square
   */
  #chooseBonus(capture, square) {
    const chosen = this.#withEachBonus(capture).find(({ bonus }) => bonus === square);
    if (chosen) return void this.game.play(chosen.key, true);
    this.#deselect();
    // The same move may be listed as another capture, with another bonus.
    const isEnemy = ![undefined, this.view?.side].includes(this.pieceOn(square)?.side);
    if (isEnemy) this.game.tryMove(`${withoutBonus(capture)}~${square}`);
  }

  /** Settles what the last step takes. The piece that has moved stands for nothing at all. @param {string} square */
  #chooseVictim(square) {
    const quiet = this.following(this.path).find(({ victims }) => victims.length === 0);
    if (quiet && square === this.path.at(-1)) return void this.#finish(quiet, true);
    if (!this.choices().includes(square)) return this.#deselect();
    this.victims[this.path.length - 2] = square;
    const routes = this.following(this.path);
    if (isOneMove(routes)) this.#finish(routes[0], routes[0].steps.length === this.path.length - 1);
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
      this.#finish(routes[0], (isWhole || ending.length > 0) && (isDropped || this.path.length > 1));
    } else if (next.length > 0) {
      this.select(path);
    } else if (routes.length > 0) {
      this.select(this.path);
      this.game.prompt("Several captures end there: choose the next jump");
    } else {
      const names = path.map((step) => this.view?.variant.squares[step]);
      this.#deselect();
      const huff = this.huffed === null ? "" : `${this.view?.variant.squares[this.huffed]}~`;
      this.game.tryMove(huff + (this.board.squares.has(path[0]) ? names.join("-") : `@${names[1]}`));
    }
  }
}
