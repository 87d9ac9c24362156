// Holds the game that is open, and the place in it that the board shows.

/** @import { Rules } from "../rules/draft.js" */
/** @import { Mover, Problem, GameState, View } from "../service.js" */
/** @import { Records } from "../storage/records.js" */
/** @import { Game } from "../storage/stored.js" */
/** @import { Seats } from "./seats.js" */
import { ask, isUnreachable, reconnected, showError } from "../api.js";
import { html, prose, remark } from "../dom.js";
import { clearHint, clearTold, hint, tell } from "../notices.js";
import { Signal } from "../signal.js";
import { freshGame } from "../storage/fresh.js";
import { isStored } from "../storage/records.js";
import { continued, ending, underRules, withMove } from "./line.js";

/**
 * @typedef {object} Shown
 * @property {View} view
 * @property {View | null} before the view one ply earlier, if its move is to be played out
 * @property {boolean} hasArrived whether a person has already brought the piece there
 */

export class Play {
  record = freshGame();
  /** This many moves are on the board. Stepping and Undo change nothing else. */
  ply = 0;
  /** The engine waits until a person moves, or lets it play on. */
  isPaused = false;
  /** While a position is being set up, nobody moves. */
  isSuspended = false;
  /** The view is the last that was shown. @type {View | null} */
  view = null;
  /** Says whether that is still the view of the game. */
  isCurrent = false;
  /** This promise ends when the last change has been shown. */
  settled = Promise.resolve();
  /** Rises with each change, so that an answer to an earlier question is dropped. */
  version = 0;

  changed = new Signal();
  /** @type {Signal<Shown>} */
  shown = new Signal();
  lostRules = new Signal();
  /** @type {Signal<Problem>} */
  refused = new Signal();
  /** @type {Rules | null} */
  #shownRules = null;

  /**
   * @param {{ rules: Rules | null, isBroken: boolean }} source
   * @param {Seats} seats
   * @param {Records<Game> | null} store
   */
  constructor(source, seats, store) {
    this.source = source;
    this.seats = seats;
    this.store = store;
    seats.changed.listen(() => this.refresh());
    reconnected.listen(() => this.refresh());
  }

  /** @returns {GameState} */
  gameState() {
    const { fen, moves, earlierPlies } = this.record;
    const { text = "", parents } = this.source.rules ?? {};
    return { rules: text, parents, fen, moves, earlierPlies, ply: this.ply };
  }

  /**
   * @param {Game} record
   * @param {number} ply
   * @param {boolean} isPaused
   */
  open(record, ply, isPaused) {
    clearTold();
    Object.assign(this, { record, ply, isPaused });
    return this.refresh();
  }

  /** Begins a game from a position of the user's own, which is worth keeping before any move. @param {string} fen */
  beginAt(fen) {
    if (this.source.rules) this.#keep(underRules(freshGame({ fen }), this.source.rules));
    return this.open(this.record, 0, true);
  }

  followRules() {
    if (this.source.rules === null || this.source.rules !== this.#shownRules) this.refresh();
  }

  /** @param {number} ply */
  async goTo(ply) {
    if (this.isSuspended) return void this.explainWait();
    const length = this.view?.line.length ?? 0;
    const [from, to] = [Math.min(this.ply, length), Math.max(0, Math.min(ply, length))];
    clearTold();
    Object.assign(this, { ply: to, isPaused: true });
    return this.refresh({ isMove: to === from + 1 });
  }

  /** @param {number} plies */
  step(plies) {
    return this.goTo(Math.min(this.ply, this.view?.line.length ?? 0) + plies);
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    this.isPaused = isPaused;
    return this.refresh();
  }

  /** @param {boolean} isSuspended */
  setSuspended(isSuspended) {
    this.isSuspended = isSuspended;
    return this.refresh();
  }

  /**
   * @param {string} key
   * @param {{ mover?: Mover, hasArrived?: boolean }} how
   */
  async move(key, { mover = "human", hasArrived = false } = {}) {
    const { view, record } = this;
    const { rules } = this.source;
    if (!view || !rules || !this.isCurrent) return;
    if (mover === "human") clearTold();
    const isRecorded = view.ply < view.line.length && record.moves[view.ply] === key;
    if (!isRecorded) this.#keep(withMove(continued(record, view, rules), key, mover));
    Object.assign(this, { ply: view.ply + 1, isPaused: false });
    await this.refresh({ isMove: true, hasArrived });
    const isBranch = isStored(record) && record.id !== this.record.id && view.ply < record.moves.length;
    if (isBranch) tell("The game as it went before is kept under My work.");
  }

  /** Goes on from the position on the board, where the rest of the game cannot be shown or the engine waits. */
  playOn() {
    const { view } = this;
    const { rules } = this.source;
    if (view?.isAtLimit && this.isAtCut()) return this.beginAt(view.position);
    if (view && rules && this.isAtCut()) this.#keep(continued(this.record, view, rules));
    return this.open(this.record, view?.ply ?? 0, false);
  }

  /** Plays a move if it is legal, and else says why not. @param {string} text */
  async tryMove(text) {
    await this.settled;
    if (this.explainWait()) return false;
    const { version } = this;
    const ruling = await ask("why", { state: this.gameState(), text }).catch(showError);
    if (!ruling || version !== this.version) return false;
    if (ruling.key) this.move(ruling.key);
    if (ruling.refusal) this.#explain(ruling.refusal);
    return ruling.key !== null;
  }

  /** Says whether the board shows the last move that it can, of a game that has more. */
  isAtCut() {
    return this.view !== null && this.view.notice !== null && this.view.ply === this.view.line.length;
  }

  /** Says whether the engine has the move, paused or not. */
  isEnginesMove() {
    const { view } = this;
    return view !== null && view.routes.length > 0 && this.seats.isEngine(view.side, view.variant.first);
  }

  isEnginesTurn() {
    return this.isEnginesMove() && !this.isAtCut() && !this.isPaused && !this.isSuspended;
  }

  /** Says why a person cannot move now, if that is so. */
  obstacle() {
    if (this.view === null) return "There is no game until the rules have no errors.";
    if (this.isSuspended) return "Finish or cancel the set-up first.";
    if (this.view.outcome) return "The game is over. Undo takes it back.";
    if (this.view.isAtLimit && this.isAtCut())
      return "This game is too long to add to. Play on starts another from here.";
    return this.isEnginesTurn()
      ? "It is the engine's turn. Wait for its move, or press Pause to make it yourself."
      : null;
  }

  /** Says so, and gives whether there was anything to say. */
  explainWait() {
    const obstacle = this.obstacle();
    if (obstacle !== null) hint(obstacle);
    return obstacle !== null;
  }

  /** @param {{ isMove?: boolean, hasArrived?: boolean }} how */
  refresh(how = {}) {
    this.version += 1;
    this.isCurrent = false;
    clearHint();
    this.changed.emit();
    this.settled = this.#show(how).catch((thrown) => void (isUnreachable(thrown) || showError(thrown)));
    return this.settled;
  }

  /** @param {{ isMove?: boolean, hasArrived?: boolean }} how */
  async #show({ isMove = false, hasArrived = false }) {
    const { version, view: earlier } = this;
    const { rules, isBroken } = this.source;
    this.#shownRules = rules;
    if (rules === null) {
      if (!isBroken) return;
      this.view = null;
      return this.lostRules.emit();
    }
    const view = await ask("view", this.gameState());
    if (version !== this.version) return this.settled;
    Object.assign(this, { view, isCurrent: true });
    // A game that has been brought in belongs to the rules that it is first shown under.
    if (this.record.rules === "" && this.record.moves.length > 0) this.record = underRules(this.record, rules);
    if (this.store && this.record.fingerprint === rules.fingerprint && view.ply === this.record.moves.length) {
      this.record = this.store.note(this.record, { ending: ending(view) });
    }
    if (view.notice !== null) hint(prose(`${view.isAtLimit ? TOO_LONG : UNFIT}: ${view.notice}.`));
    this.shown.emit({ view, before: isMove && earlier?.ply === view.ply - 1 ? earlier : null, hasArrived });
  }

  /** @param {Game} game */
  #keep(game) {
    const isEmpty = game.fen === null && game.moves.length === 0;
    this.record = this.store && !isEmpty ? this.store.change(game, {}) : game;
  }

  /** @param {Problem} refusal */
  #explain(refusal) {
    // While the draft is broken, its lines are not those of the rules on the board.
    const { isBroken } = this.source;
    const own = !isBroken && refusal.span !== null && `Line ${refusal.line}: ${refusal.label}.`;
    const rule = refusal.inherited === null ? own : `Inherited from ${refusal.file}: \`${refusal.inherited}\``;
    hint(html("p", {}, prose(`${refusal.message}.`)), rule && remark(rule));
    if (!isBroken) this.refused.emit(refusal);
  }
}

const TOO_LONG = "Every move is kept, and goes out in PDN, but the board goes no further";
const UNFIT = "The rest of your game is kept until it fits the rules again";
