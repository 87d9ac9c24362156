// Draws the board, its pieces and its marks, and animates a move.

/** @import { Move, Piece, Side, Variant } from "./service.js" */
import { byId, fill, html, svg } from "./dom.js";

const STEP_TIME = 190;
const CROWN = "M4 20 1 5l6.5 5L12 1l4.5 9L23 5l-3 15z";

/** @param {string} square */
export function coordinates(square) {
  return { column: square.charCodeAt(0) - 97, row: Number(square.slice(1)) - 1 };
}

/**
 * @param {number} column
 * @param {number} row
 */
export function squareAt(column, row) {
  return String.fromCharCode(97 + column) + (row + 1);
}

export class Board {
  element = byId("board");
  squaresLayer = html("div", { class: "squares" });
  piecesLayer = html("div", { class: "pieces" });
  arrowsLayer = svg("svg", { class: "arrows", "aria-hidden": "true" });
  /** @type {Map<string, HTMLElement>} */
  squares = new Map();
  /** @type {Map<string, HTMLElement>} */
  pieces = new Map();
  width = 8;
  height = 8;
  isFlipped = false;
  shape = "";

  constructor() {
    fill(this.element, this.squaresLayer, this.piecesLayer, this.arrowsLayer);
  }

  /** Squares from the top left, as the board is turned. @param {string} square */
  place(square) {
    const { column, row } = coordinates(square);
    return this.isFlipped ? { x: this.width - 1 - column, y: row } : { x: column, y: this.height - 1 - row };
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  squareOn(x, y) {
    return this.isFlipped ? squareAt(this.width - 1 - x, y) : squareAt(x, this.height - 1 - y);
  }

  /** @param {string} square */
  translation(square) {
    const { x, y } = this.place(square);
    return `${100 * x}% ${100 * y}%`;
  }

  /**
   * @param {Variant} variant
   * @param {Side} bottom
   */
  layOut({ width, height, squares, isPlain, isNumeric }, bottom) {
    const shape = JSON.stringify([width, height, squares, bottom]);
    if (shape === this.shape) return;
    Object.assign(this, { shape, width, height, isFlipped: bottom === "black" });
    this.element.style.setProperty("--columns", String(width));
    this.element.style.setProperty("--rows", String(height));
    this.element.classList.toggle("plain", isPlain);
    this.arrowsLayer.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.squares.clear();
    const cells = Array.from({ length: width * height }, (_, index) => {
      const [x, y] = [index % width, Math.floor(index / width)];
      const square = this.squareOn(x, y);
      const labels = [
        isNumeric && square in squares && html("span", { class: "number" }, squares[square]),
        !isNumeric && x === 0 && html("span", { class: "number" }, square.slice(1)),
        !isNumeric && y === height - 1 && html("span", { class: "letter" }, square[0]),
      ];
      if (!(square in squares)) return html("div", { class: "square", "aria-hidden": "true" }, ...labels);
      const attributes = {
        type: "button",
        class: `square playable shade-${(x + y) % 2}`,
        "data-square": square,
        "data-name": squares[square],
        tabindex: -1,
      };
      this.squares.set(square, html("button", attributes, ...labels));
      return this.squares.get(square) ?? null;
    });
    fill(this.squaresLayer, ...cells);
    [...this.squares.values()].at(-1)?.setAttribute("tabindex", "0");
  }

  /**
   * @param {string} square
   * @param {Piece} piece
   */
  pieceElement(square, { side, isKing }) {
    const crown = isKing && svg("svg", { viewBox: "0 0 24 22", "aria-hidden": "true" }, svg("path", { d: CROWN }));
    const element = html("div", { class: `piece ${side}`, "data-on": square }, html("div", { class: "disc" }, crown));
    element.style.translate = this.translation(square);
    return element;
  }

  /** @param {Record<string, Piece>} pieces */
  setPieces(pieces) {
    this.pieces = new Map(Object.entries(pieces).map(([square, piece]) => [square, this.pieceElement(square, piece)]));
    fill(this.piecesLayer, ...this.pieces.values());
    for (const [square, element] of this.squares) {
      const piece = pieces[square];
      element.ariaLabel = `${element.dataset.name}, ${piece ? `${piece.side} ${piece.isKing ? "king" : "man"}` : "empty"}`;
    }
  }

  /** Gives exactly these squares each class. @param {Record<string, string[]>} marks */
  mark(marks) {
    for (const [name, squares] of Object.entries(marks)) {
      for (const [square, element] of this.squares) element.classList.toggle(name, squares.includes(square));
      for (const [square, element] of this.pieces) element.classList.toggle(name, squares.includes(square));
    }
  }

  /** @param {{ path: string[], style: string }[]} arrows */
  drawArrows(arrows) {
    const drawn = arrows.map(({ path, style }) => {
      // The two kinds are set apart, so that neither hides the other.
      const centre = style === "yours" ? 0.4 : 0.6;
      const points = path.map((square) => this.place(square)).map(({ x, y }) => [x + centre, y + centre]);
      const [[fromX, fromY], [x, y]] = points.slice(-2);
      const angle = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
      const head = svg("path", { d: "M0.2 0 L-0.2 0.22 v-0.44 z", transform: `translate(${x} ${y}) rotate(${angle})` });
      return svg("g", { class: style }, svg("polyline", { points: points.join(" ") }), head);
    });
    fill(this.arrowsLayer, ...drawn);
  }

  /**
   * Plays `move` out over the position after it, which must be on the board already.
   * @param {Move} move
   * @param {Record<string, Piece>} before
   * @param {boolean} hasArrived whether a person has already brought the piece there
   */
  async animate({ path, to, captured, crowns }, before, hasArrived) {
    const mover = this.pieces.get(to);
    if (!mover || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const stepTime = hasArrived ? 0 : Math.min(STEP_TIME, 1500 / path.length);
    const duration = stepTime * (path.length - 1);
    const stops = path.map((square) => ({ translate: this.translation(square), zIndex: 2, easing: "ease-in-out" }));
    const animations = [mover.animate(stops, duration)];
    for (const [jump, square] of captured.entries()) {
      if (!before[square]) continue;
      const victim = this.pieceElement(square, before[square]);
      this.piecesLayer.prepend(victim);
      const fade = victim.animate(
        { opacity: [1, 0] },
        { duration: STEP_TIME, delay: stepTime * (jump + 0.7), fill: "both" },
      );
      fade.onfinish = () => victim.remove();
      animations.push(fade);
    }
    const crown = crowns ? mover.querySelector("svg") : null;
    if (crown)
      animations.push(
        crown.animate({ scale: [0, 1.7, 1] }, { duration: 2 * STEP_TIME, delay: duration, fill: "backwards" }),
      );
    await Promise.allSettled(animations.map((animation) => animation.finished));
  }
}
