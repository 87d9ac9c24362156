// Holds a position that is being set up. It is stored from its first change, and closing it deletes nothing.

/** @import { Hand } from "../board/input.js" */
/** @import { Stage } from "../board/stage.js" */
/** @import { GameState, Hands, Piece } from "../service.js" */
/** @import { Edit, Setup as SetupRecord } from "../storage/stored.js" */
/** @import { Play } from "./play.js" */
import { ask, ServiceError, showError } from "../api.js";
import { piecesOf } from "../board/columns.js";
import { namedKindOf } from "../board/pieces.js";
import { capitalised } from "../dom.js";
import { clearHint, clearTold, hint, tell } from "../notices.js";
import { Signal } from "../signal.js";
import { freshSetup } from "../storage/fresh.js";
import { isStored, setups } from "../storage/records.js";
import { EMPTY_HANDS, edited, fenOf, redone, undone } from "./arrangement.js";
import { underRules } from "./line.js";
import { brush, isStacking } from "./palette.js";

/** @implements {Hand} */
export class Setup {
  /** The record is null unless a set-up is open. @type {SetupRecord | null} */
  record = null;
  changed = new Signal();
  #lifted = "";

  /**
   * @param {Play} play
   * @param {Stage} stage
   */
  constructor(play, stage) {
    this.play = play;
    this.stage = stage;
    play.shown.listen(() => {
      const { rules } = play.source;
      if (this.record && rules) this.record = setups.note(this.record, underRules(this.record, rules));
      this.#redraw();
    });
  }

  /** Starts from the position on the board, unless one is open already. */
  begin() {
    const { view, source } = this.play;
    if (view === null || source.rules === null) this.play.explainWait();
    else if (this.record === null) this.open(underRules(freshSetup(view), source.rules));
  }

  /** @param {SetupRecord | null} record null closes the one that is open */
  open(record) {
    if (record === this.record) return;
    this.record = record;
    this.stage.arranger = record && this;
    this.play.setSuspended(record !== null);
    this.changed.emit();
  }

  /** Goes back to the game, and says where the set-up is. */
  leave() {
    const { record } = this;
    this.open(null);
    tellWhereKept(record);
  }

  /** Makes it the start of a game, which takes its place in the store. Gives whether the rules allow that. */
  async finish() {
    const { record } = this;
    const shown = this.#onBoard();
    const kings = [...shown.values()].flatMap(piecesOf).filter(({ isKing }) => isKing);
    const stray = kings.find(({ side }) => !this.play.view?.variant.sidesWithKings.includes(side));
    if (stray) tell(`${capitalised(stray.side)} has no kings under these rules.`);
    if (!record || stray || !(await this.playFrom(this.fen()))) return false;
    const isAllInGame = Object.entries(record.pieces).every(([square, piece]) => shown.get(square) === piece);
    const areHandsInGame = !record.hands || this.#handsShown(record.hands);
    if (isAllInGame && areHandsInGame && setups.get(record.id)?.revision === record.revision) {
      setups.remove(record.id);
      clearTold();
    }
    return true;
  }

  /** Starts a game from a FEN, and gives whether the rules allow it. @param {string} fen */
  async playFrom(fen) {
    try {
      const { notice, startFen } = await ask("view", { ...this.play.gameState(), fen, moves: [], ply: 0 });
      if (notice !== null) throw new ServiceError({ code: "bad-fen", message: notice });
      this.play.beginAt(startFen);
      this.leave();
      return true;
    } catch (thrown) {
      showError(thrown);
      return false;
    }
  }

  /** Gives the FEN of what the board shows, in the variant's notation. */
  fen() {
    const { view } = this.play;
    if (!view || !this.record) return view?.fen ?? "";
    const { squares, isNumeric, namedKinds } = view.variant;
    /** @type {[string, Piece][]} */
    const placed = Array.from(this.#onBoard(), ([square, piece]) => [squares[square], piece]);
    // It is the same text as the service writes, so that a position can be known by it.
    if (isNumeric) placed.sort(([one], [other]) => Number(one) - Number(other));
    return fenOf(this.record.side, placed, this.hands(), namedKinds);
  }

  /** Gives what the board shows, be that the game or the set-up. @returns {GameState} */
  gameState() {
    const state = this.play.gameState();
    return this.record ? { ...state, fen: this.fen(), moves: [], earlierPlies: 0, ply: 0 } : state;
  }

  /** Refuses a set-up that is no position yet, for those that need one. */
  async check() {
    if (this.record === null) return;
    const { notice } = await ask("view", this.gameState());
    if (notice === null) return;
    const reason = notice.replace(/^bad FEN: /, "");
    throw new ServiceError({ code: "bad-fen", message: `the rules do not allow this set-up yet: ${reason}` });
  }

  /**
   * @param {Edit["pieces"]} pieces
   * @param {Edit["side"]} [side]
   */
  edit(pieces, side) {
    if (this.record) this.#keep(edited(this.record, { pieces, side: side ?? this.record.side }));
  }

  /** Gives the men in hand. Under rules that have no hand they are kept, but not shown. */
  hands() {
    const hasHands = Boolean(this.play.view?.variant.sidesWithHands.length);
    return (hasHands && this.record?.hands) || EMPTY_HANDS;
  }

  /** @param {Hands} hands */
  setHands(hands) {
    if (this.record) this.#keep(edited(this.record, { pieces: {}, side: this.record.side, hands }));
  }

  clear() {
    this.edit(Object.fromEntries(Object.keys(this.record?.pieces ?? {}).map((square) => [square, null])));
  }

  undo() {
    if (this.record) this.#keep(undone(this.record));
  }

  redo() {
    if (this.record) this.#keep(redone(this.record));
  }

  /** @param {string} square */
  choose(square) {
    if (!this.stage.board.squares.has(square)) return;
    const [old, piece] = [this.record?.pieces[square], brush()];
    const isSame = old?.side === piece?.side && old?.isKing === piece?.isKing && old?.kind === piece?.kind;
    if (old && piece && isStacking()) this.edit({ [square]: { ...piece, under: piecesOf(old) } });
    else if (old || piece) this.edit({ [square]: isSame ? null : piece });
  }

  /** @param {string} square */
  lift(square) {
    this.#lifted = square;
    return this.stage.board.pieces.get(square) ?? null;
  }

  /** A drag deletes nothing, since a finger may only have meant to scroll. @param {string | null} square */
  drop(square) {
    const pieces = this.record?.pieces ?? {};
    if (square === null || square === this.#lifted) this.#redraw();
    else this.edit({ [square]: pieces[this.#lifted], [this.#lifted]: pieces[square] ?? null });
  }

  miss() {
    hint("No piece can stand there.");
  }

  /** Ends a drag. */
  cancel() {
    this.#redraw();
  }

  /** @param {Hands} hands */
  #handsShown({ white, black }) {
    return white + black === 0 || Boolean(this.play.view?.variant.sidesWithHands.length);
  }

  /** @param {SetupRecord} record */
  #keep(record) {
    if (record === this.record) return;
    this.record = setups.change(record, {});
    clearTold();
    clearHint();
    this.#redraw();
    this.changed.emit();
  }

  #redraw() {
    if (!this.record) return;
    const { board } = this.stage;
    const pieces = Object.fromEntries(this.#onBoard());
    board.setPieces(pieces);
    board.setHands(this.hands());
    board.mark({ moved: [], taken: [], draggable: Object.keys(pieces) });
    this.stage.prompt("Choose a square to place or remove a piece");
  }

  /** Gives the pieces in the order of the squares. Those that the rules leave no room for are kept, but not shown. */
  #onBoard() {
    const { squares = {}, hasStacks, namedKinds = [] } = this.play.view?.variant ?? {};
    /** @type {Map<string, Piece>} */
    const shown = new Map();
    for (const square of Object.keys(squares)) {
      const piece = this.record?.pieces[square];
      if (piece?.kind && !namedKindOf(piece, namedKinds)) continue;
      if (piece) shown.set(square, piece.under && !hasStacks ? piecesOf(piece)[0] : piece);
    }
    return shown;
  }
}

/** @param {SetupRecord | null} record one that has just been closed */
export function tellWhereKept(record) {
  if (record && isStored(record)) tell("Your set-up is kept under My work.");
}
