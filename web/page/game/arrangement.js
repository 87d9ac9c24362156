// Changes the pieces of a set-up so that it can be undone, and writes them as a FEN.

/** @import { Hands, NamedKind, Piece, Side } from "../service.js" */
/** @import { Arrangement, Edit, Setup } from "../storage/stored.js" */
import { inFen } from "../board/columns.js";

const MOST_UNDONE = 200;
export const EMPTY_HANDS = { white: 0, black: 0 };

/**
 * @param {Setup} setup
 * @param {Edit} edit
 * @returns {Setup}
 */
export function edited(setup, edit) {
  return { ...applied(setup, edit), undo: [...setup.undo, reverse(setup, edit)].slice(-MOST_UNDONE), redo: [] };
}

/** @param {Setup} setup @returns {Setup} */
export function undone(setup) {
  const edit = setup.undo.at(-1);
  if (!edit) return setup;
  return { ...applied(setup, edit), undo: setup.undo.slice(0, -1), redo: [...setup.redo, reverse(setup, edit)] };
}

/** @param {Setup} setup @returns {Setup} */
export function redone(setup) {
  const edit = setup.redo.at(-1);
  if (!edit) return setup;
  return { ...applied(setup, edit), undo: [...setup.undo, reverse(setup, edit)], redo: setup.redo.slice(0, -1) };
}

/**
 * @param {Setup} setup
 * @param {Edit} edit
 */
function applied(setup, edit) {
  const pieces = { ...setup.pieces };
  for (const [square, piece] of Object.entries(edit.pieces)) {
    if (piece) pieces[square] = piece;
    else delete pieces[square];
  }
  return { ...setup, pieces, side: edit.side, hands: edit.hands ?? setup.hands };
}

/**
 * Gives the edit that takes `edit` back.
 * @param {Arrangement} before
 * @param {Edit} edit
 * @returns {Edit}
 */
function reverse({ pieces, side, hands = EMPTY_HANDS }, edit) {
  const changed = Object.keys(edit.pieces).map((it) => [it, pieces[it] ?? null]);
  return { pieces: Object.fromEntries(changed), side, hands: edit.hands && hands };
}

/**
 * @param {Side} mover
 * @param {[string, Piece][]} placed each with the name of its square
 * @param {Hands} [hands]
 * @param {NamedKind[]} [namedKinds]
 */
export function fenOf(mover, placed, hands = EMPTY_HANDS, namedKinds = []) {
  const list = (/** @type {Side} */ side) => [
    ...placed.filter(([, piece]) => piece.side === side).map(([name, piece]) => inFen(name, piece, namedKinds)),
    ...(hands[side] > 0 ? [`@${hands[side]}`] : []),
  ];
  return `${mover[0].toUpperCase()}:W${list("white")}:B${list("black")}`;
}
