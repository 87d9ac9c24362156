// Turns clicks, drags and keys on the board into chosen squares.

/** @import { Board } from "./board.js" */

/** Pixels that a pointer must move for a press to become a drag. */
const DRAG_DISTANCE = 5;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Hand
 * @property {(square: string) => void} choose a square is clicked, or chosen with a key
 * @property {(square: string) => HTMLElement | null} lift a drag starts; gives the piece to carry, if there is one
 * @property {(square: string | null) => void} drop it ends, on a playable square or not
 * @property {() => void} cancel
 */

/**
 * @param {Board} board
 * @param {() => Hand} hand
 */
export function listenToBoard(board, hand) {
  /** @type {{ square: string, x: number, y: number, piece: HTMLElement | null } | null} */
  let press = null;
  let hasDragged = false;
  const squareOf = (/** @type {Event} */ { target }) =>
    target instanceof Element ? target.closest("button")?.dataset.square : undefined;
  const pointerPlace = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    const { left, top, width, height } = board.squaresLayer.getBoundingClientRect();
    return { x: ((clientX - left) / width) * board.width, y: ((clientY - top) / height) * board.height };
  };

  board.element.addEventListener("pointerdown", (event) => {
    const square = squareOf(event);
    hasDragged = false;
    press = square && event.button === 0 ? { square, x: event.clientX, y: event.clientY, piece: null } : null;
  });
  addEventListener("pointermove", (event) => {
    if (!press || (!press.piece && Math.hypot(event.clientX - press.x, event.clientY - press.y) < DRAG_DISTANCE))
      return;
    press.piece ??= hand().lift(press.square);
    if (!press.piece) return;
    const { x, y } = pointerPlace(event);
    press.piece.classList.add("carried");
    press.piece.style.translate = `${100 * x - 50}% ${100 * y - 50}%`;
  });
  const release = (/** @type {PointerEvent} */ event) => {
    hasDragged = Boolean(press?.piece);
    press?.piece?.classList.remove("carried");
    press = null;
    if (!hasDragged) return;
    const { x, y } = pointerPlace(event);
    const square = board.squareOn(Math.floor(x), Math.floor(y));
    hand().drop(event.type === "pointerup" && board.squares.has(square) ? square : null);
  };
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);

  board.element.addEventListener("click", (event) => {
    const square = squareOf(event);
    // A click with no detail comes from the keyboard.
    if (square && (!hasDragged || event.detail === 0)) hand().choose(square);
  });
  board.element.addEventListener("keydown", (event) => {
    const square = squareOf(event);
    if (event.key === "Escape") hand().cancel();
    if (!square || !(event.key in ARROWS)) return;
    event.preventDefault();
    neighbour(board, square, ARROWS[event.key])?.focus();
  });
  // The board is one stop for the Tab key.
  board.element.addEventListener("focusin", ({ target }) => {
    for (const element of board.squares.values()) element.tabIndex = element === target ? 0 : -1;
  });
}

/**
 * The next playable square that way. On a checkered board, up and down zigzag within a pair of columns.
 * @param {Board} board
 * @param {string} square
 * @param {[number, number]} step
 */
function neighbour(board, square, [across, down]) {
  const { x, y } = board.place(square);
  const columns = across === 0 ? [x, x ^ 1, x - 1] : [x + across, x + 2 * across];
  return columns.map((column) => board.squares.get(board.squareOn(column, y + down))).find(Boolean);
}
