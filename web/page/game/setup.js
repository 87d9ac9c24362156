// Setting up a position on the board.

/** @import { Hand } from "../board/input.js" */
/** @import { Stage } from "../board/stage.js" */
/** @import { Piece, Sheet, Side } from "../service.js" */
/** @import { Arrangement } from "../storage/stored.js" */
/** @import { Play } from "./play.js" */
import { ask, Fault, showFault } from "../api.js";
import { inFen, piecesOf } from "../board/columns.js";
import { byId, field, on } from "../dom.js";
import { Signal } from "../signal.js";

/** @implements {Hand} */
export class Setup {
  /** Null unless one is being made. @type {Arrangement | null} */
  arrangement = null;
  changed = new Signal();
  #lifted = "";

  /**
   * @param {Play} play
   * @param {Stage} stage
   */
  constructor(play, stage) {
    this.play = play;
    this.stage = stage;
    play.shown.listen(() => this.#redraw());
    on("begin-setup", () => {
      if (play.view) this.resume({ pieces: play.view.pieces, side: play.view.side });
      byId("board").scrollIntoView({ block: "nearest" });
      byId("brush").focus();
    });
    on("setup-side", () => this.#change({ side: /** @type {Side} */ (field("setup-side").value) }));
    on("clear-board", () => this.#change({ pieces: {} }));
    on("cancel-setup", () => this.close());
    on("finish-setup", () => this.playFrom(this.fen()));
  }

  /** @param {Arrangement | null} arrangement */
  resume(arrangement) {
    const isOpen = arrangement !== null;
    this.arrangement = arrangement;
    this.stage.arranger = isOpen ? this : null;
    byId("palette").hidden = !isOpen;
    byId("controls").hidden = isOpen;
    if (isOpen) field("setup-side").value = arrangement.side;
    if (isOpen !== this.play.isSuspended) this.play.setSuspended(isOpen);
    this.changed.emit();
  }

  close() {
    this.resume(null);
  }

  /** Of what the board shows, in the variant's notation. */
  fen() {
    const { view } = this.play;
    if (!view || !this.arrangement) return view?.fen ?? "";
    const { squares, hasStacks } = view.variant;
    const list = (/** @type {Side} */ side) =>
      this.#onBoard()
        .filter(([, piece]) => piece.side === side)
        .map(([square, piece]) => inFen(squares[square], hasStacks ? piece : piecesOf(piece)[0]));
    return `${this.arrangement.side[0].toUpperCase()}:W${list("white")}:B${list("black")}`;
  }

  /** What the board shows, be that the game or the set-up. @returns {Sheet} */
  sheet() {
    const sheet = this.play.sheet();
    return this.arrangement ? { ...sheet, fen: this.fen(), moves: [], ply: 0 } : sheet;
  }

  /** @param {string} fen */
  async playFrom(fen) {
    try {
      const { notice, startFen } = await ask("view", { ...this.play.sheet(), fen, moves: [], ply: 0 });
      if (notice !== null) throw new Fault({ code: "bad-fen", message: notice });
      this.close();
      await this.play.beginAt(startFen);
    } catch (thrown) {
      showFault(thrown);
    }
  }

  /** @param {string} square */
  choose(square) {
    const [side, kind] = field("brush").value.split(" ");
    const piece = /** @type {Piece} */ ({ side, isKing: kind === "king" });
    const { [square]: old, ...others } = this.arrangement?.pieces ?? {};
    const isStacking = this.stage.board.hasStacks && field("stacking").checked;
    const isRemoval = old?.side === piece.side && old.isKing === piece.isKing;
    if (old && isStacking) this.#change({ pieces: { ...others, [square]: { ...piece, under: piecesOf(old) } } });
    else this.#change({ pieces: isRemoval ? others : { ...others, [square]: piece } });
  }

  /** @param {string} square */
  lift(square) {
    this.#lifted = square;
    return this.stage.board.pieces.get(square) ?? null;
  }

  /** @param {string | null} square */
  drop(square) {
    const { [this.#lifted]: piece, ...others } = this.arrangement?.pieces ?? {};
    this.#change({ pieces: square === null ? others : { ...others, [square]: piece } });
  }

  miss() {}

  /** Ends a drag. */
  cancel() {
    this.#redraw();
  }

  #redraw() {
    if (!this.arrangement) return;
    const { board } = this.stage;
    byId("stacking-choice").hidden = !board.hasStacks;
    board.setPieces(Object.fromEntries(this.#onBoard()));
    board.mark({ moved: [], taken: [] });
    this.stage.prompt("Choose a square to place or remove a piece");
  }

  /** @param {Partial<Arrangement>} changes */
  #change(changes) {
    if (this.arrangement) this.arrangement = { ...this.arrangement, ...changes };
    this.#redraw();
    this.changed.emit();
  }

  /** In the order of the squares. A piece that the rules leave no square for is kept, but not shown. */
  #onBoard() {
    const pieces = this.arrangement?.pieces ?? {};
    const squares = Object.keys(this.play.view?.variant.squares ?? {}).filter((square) => square in pieces);
    return squares.map((square) => /** @type {const} */ ([square, pieces[square]]));
  }
}
