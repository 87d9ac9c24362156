// Turns clicks, drags and keys on the board into chosen squares.

/** @import { Board } from "./board.js" */

/** Pixels that a pointer must move for a press to become a drag. */
const DRAG_DISTANCE = 5;
/** A tap is seldom quite still. */
const FINGER_DRAG_DISTANCE = 12;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Hand
 * @property {(square: string) => void} choose a square is clicked, or chosen with a key
 * @property {(square: string) => HTMLElement | null} lift a drag starts; gives the piece to carry, if there is one
 * @property {(square: string | null) => void} drop it ends on a playable square, or else elsewhere or broken off
 * @property {() => void} miss a click or a drag ends on the board, but on no playable square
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
    const [columns, rows] = board.figure.size;
    return { x: ((clientX - left) / width) * columns, y: ((clientY - top) / height) * rows };
  };

  board.element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    const square = squareOf(event);
    hasDragged = false;
    press = square && event.button === 0 ? { square, x: event.clientX, y: event.clientY, piece: null } : null;
  });
  addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary) return;
    const leeway = event.pointerType === "touch" ? FINGER_DRAG_DISTANCE : DRAG_DISTANCE;
    if (!press.piece && Math.hypot(event.clientX - press.x, event.clientY - press.y) < leeway) return;
    press.piece ??= hand().lift(press.square);
    if (!press.piece) return;
    const { x, y } = pointerPlace(event);
    press.piece.classList.add("carried");
    press.piece.style.translate = `${100 * x - 50}% ${100 * y - 50}%`;
  });
  const release = (/** @type {PointerEvent} */ event) => {
    if (!event.isPrimary) return;
    hasDragged = Boolean(press?.piece);
    press?.piece?.classList.remove("carried");
    press = null;
    if (!hasDragged) return;
    const place = pointerPlace(event);
    const isDropped = event.type === "pointerup" && board.covers(place);
    const square = isDropped ? board.squareOn(place.x, place.y) : null;
    hand().drop(square);
    if (isDropped && square === null) hand().miss();
  };
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);

  board.element.addEventListener("click", (event) => {
    const square = squareOf(event);
    // A click with no detail comes from the keyboard.
    if (hasDragged && event.detail > 0) return;
    if (square) hand().choose(square);
    else hand().miss();
  });
  board.element.addEventListener("keydown", (event) => {
    const square = squareOf(event);
    if (event.key === "Escape") hand().cancel();
    if (!square || !(event.key in ARROWS)) return;
    event.preventDefault();
    if (board.squares.has(square)) neighbour(board, square, ARROWS[event.key])?.focus();
    else board.focus();
  });
  // The board is one stop for the Tab key.
  board.element.addEventListener("focusin", ({ target }) => {
    if (target instanceof Node && board.handsLayer.contains(target)) return;
    for (const element of board.squares.values()) element.tabIndex = element === target ? 0 : -1;
  });
}

/**
 * Finds the nearest playable square that way. With none straight ahead, the keys zigzag between two columns or rows.
 * @param {Board} board
 * @param {string} square
 * @param {[number, number]} step
 */
function neighbour(board, square, [across, down]) {
  const from = board.centre(square);
  const keepsToRow = across !== 0 && board.figure.style !== "hexagons";
  const cost = (/** @type {string} */ other) => {
    const { x, y } = board.centre(other);
    const ahead = (x - from.x) * across + (y - from.y) * down;
    const aside = Math.abs(across === 0 ? x - from.x : y - from.y);
    const leavesPair =
      across === 0 ? Math.floor(x / 2) !== Math.floor(from.x / 2) : Math.floor(y) !== Math.floor(from.y);
    if (ahead < 0.1 || (keepsToRow && aside > 0)) return Infinity;
    // The points of a row may all be far aside, and no row may be passed over.
    return (board.figure.style === "points" ? 100 : 1) * ahead + 0.8 * aside + (leavesPair ? 0.01 : 0);
  };
  const [nearest] = [...board.squares.keys()].filter((it) => cost(it) < Infinity).sort((a, b) => cost(a) - cost(b));
  return board.squares.get(nearest);
}
