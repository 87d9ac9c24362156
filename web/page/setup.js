// Setting up a position on the board.

/** @import { Piece } from "./service.js" */
/** @import { Play } from "./play.js" */
import { ask, Fault, showFault } from "./api.js";
import { inFen, piecesOf } from "./board/columns.js";
import { byId, field, on } from "./dom.js";
import { Stored } from "./store.js";

/**
 * @param {Play} play
 * @param {string} fen
 */
export async function playFrom(play, fen) {
  const { notice, startFen } = await ask("view", { rules: play.rules, fen, moves: [], ply: 0 });
  if (notice !== null) throw new Fault({ code: "bad-fen", message: notice });
  await play.begin({ fen: startFen });
}

/**
 * @param {Play} play
 * @param {string} key
 */
export function startSetup(play, key) {
  const kept = new Stored(`${key}:setup`, { isOpen: false, pieces: /** @type {Record<string, Piece>} */ ({}) });
  let lifted = "";
  const onBoard = () => Object.entries(kept.value.pieces).filter(([square]) => play.board.squares.has(square));
  const isStacking = () => play.board.hasStacks && /** @type {HTMLInputElement} */ (byId("stacking")).checked;
  const show = () => {
    play.picker.reset(null);
    byId("stacking-choice").hidden = !play.board.hasStacks;
    play.board.setPieces(Object.fromEntries(onBoard()));
    play.board.mark({ moved: [], taken: [] });
    play.prompt("Choose a square to place or remove a piece");
  };
  const arrange = (/** @type {Record<string, Piece>} */ pieces) => {
    kept.change({ pieces });
    show();
  };
  const setOpen = (/** @type {boolean} */ isOpen) => {
    if (isOpen !== kept.value.isOpen) kept.change({ isOpen });
    play.arranger = isOpen ? arranger : null;
    byId("palette").hidden = !isOpen;
    byId("controls").hidden = isOpen;
  };
  /** @type {Play["arranger"]} */
  const arranger = {
    choose(square) {
      const [side, kind] = field("brush").value.split(" ");
      const piece = /** @type {Piece} */ ({ side, isKing: kind === "king" });
      const { [square]: old, ...others } = kept.value.pieces;
      if (old && isStacking()) return arrange({ ...others, [square]: { ...piece, under: piecesOf(old) } });
      arrange(old?.side === piece.side && old.isKing === piece.isKing ? others : { ...others, [square]: piece });
    },
    lift(square) {
      lifted = square;
      return play.board.pieces.get(square) ?? null;
    },
    drop(square) {
      const { [lifted]: piece, ...others } = kept.value.pieces;
      arrange(square === null ? others : { ...others, [square]: piece });
    },
    cancel: show,
    leave: () => setOpen(false),
  };
  setOpen(kept.value.isOpen);
  play.watchers.push(() => play.arranger && show());
  on("begin-setup", () => {
    kept.change({ pieces: { ...play.view?.pieces } });
    field("setup-side").value = play.view?.side === "black" ? "B" : "W";
    setOpen(true);
    play.change({});
    byId("brush").focus();
  });
  on("clear-board", () => arrange({}));
  on("cancel-setup", () => {
    setOpen(false);
    play.change({});
  });
  on("finish-setup", () => {
    const list = (/** @type {string} */ side) =>
      onBoard().flatMap(([square, piece]) =>
        piece.side === side ? [inFen(square, play.board.hasStacks ? piece : piecesOf(piece)[0])] : [],
      );
    playFrom(play, `${field("setup-side").value}:W${list("white")}:B${list("black")}`).catch(showFault);
  });
}
