// Draws the board, its pieces and its marks, and animates a move.

import { fill, html, svg } from "../dom.js";
/** @import { Figure, Hands, Move, NamedKind, Piece, Side, Variant } from "../service.js" */
import { drawColumn, inWords, piecesOf } from "./columns.js";
import { crowningRing, drawGround, goalCorners } from "./ground.js";
import { drawHand } from "./hands.js";
import { drawPiece } from "./pieces.js";

/** @typedef {{ path: string[], style: "yours" | "theirs" | "best" | "error" }} Arrow */

const STEP_TIME = 190;

export class Board {
  groundLayer = svg("svg", { class: "ground", "aria-hidden": "true" });
  squaresLayer = html("div", { class: "squares" });
  piecesLayer = html("div", { class: "pieces" });
  arrowsLayer = svg("svg", { class: "arrows", "aria-hidden": "true" });
  handsLayer = html("div", { class: "hands" });
  /** @type {Map<string, HTMLElement>} */
  squares = new Map();
  /** @type {Map<string, HTMLElement>} */
  pieces = new Map();
  /** @type {Figure} */
  figure = {
    style: "checkered",
    size: [8, 8],
    pitch: [1, 1],
    centres: {},
    holes: {},
    crowning: {},
    goals: {},
    lines: [],
    labels: [],
  };
  /** These sides have a tray even when it is empty. @type {Side[]} */
  sidesWithHands = [];
  /** @type {NamedKind[]} */
  namedKinds = [];
  /** This man has been lifted from a tray. @type {HTMLElement | null} */
  carried = null;
  /** Each panel has its own arrows. @type {Map<string, Arrow[]>} */
  arrows = new Map();
  isFlipped = false;
  hasStacks = false;
  shape = "";

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    fill(this.element, this.groundLayer, this.squaresLayer, this.handsLayer, this.piecesLayer, this.arrowsLayer);
  }

  /** Gives a point from the top left, as the board is turned. @param {[number, number]} point as White sees it */
  turned([x, y]) {
    const [width, height] = this.figure.size;
    return this.isFlipped ? { x: width - x, y: height - y } : { x, y };
  }

  /** @param {string} square a playable one, or a hole */
  centre(square) {
    return this.turned(this.figure.centres[square] ?? this.figure.holes[square] ?? [0, 0]);
  }

  /**
   * Finds the playable square at a place, if there is one.
   * @param {number} x
   * @param {number} y
   */
  squareOn(x, y) {
    const distance = (/** @type {string} */ square) => {
      const [across, down] = [this.centre(square).x - x, this.centre(square).y - y].map(Math.abs);
      return this.figure.style === "hexagons" ? Math.max(down, 0.866 * across + 0.5 * down) : Math.max(across, down);
    };
    return [...this.squares.keys()].find((square) => distance(square) <= 0.5) ?? null;
  }

  /** @param {{ x: number, y: number }} place */
  covers({ x, y }) {
    const [width, height] = this.figure.size;
    return x >= 0 && y >= 0 && x < width && y < height;
  }

  /** @param {string} square */
  translation(square) {
    const { x, y } = this.centre(square);
    return `${100 * x - 50}% ${100 * y - 50}%`;
  }

  /**
   * @param {Variant} variant
   * @param {Side} bottom
   */
  layOut({ figure, squares, isNumeric, hasStacks, sidesWithHands, namedKinds }, bottom) {
    Object.assign(this, { hasStacks, sidesWithHands, namedKinds });
    const shape = JSON.stringify([figure, squares, bottom]);
    if (shape === this.shape) return;
    Object.assign(this, { shape, figure, isFlipped: bottom === "black" });
    const [width, height] = figure.size;
    this.element.style.setProperty("--columns", String(width));
    this.element.style.setProperty("--rows", String(height));
    this.element.dataset.style = figure.style;
    for (const layer of [this.groundLayer, this.arrowsLayer]) layer.setAttribute("viewBox", `0 0 ${width} ${height}`);
    const { under, over } = drawGround(this, isNumeric);
    fill(this.groundLayer, ...under);
    const inReadingOrder = Object.keys(squares).sort(
      (one, other) => this.centre(one).y - this.centre(other).y || this.centre(one).x - this.centre(other).x,
    );
    this.squares = new Map(inReadingOrder.map((it) => [it, this.squareElement(it, squares[it], isNumeric)]));
    fill(this.squaresLayer, ...this.squares.values(), ...over);
    [...this.squares.values()].at(-1)?.setAttribute("tabindex", "0");
  }

  /**
   * @param {string} square
   * @param {string} name in the variant's notation
   * @param {boolean} isNumeric
   */
  squareElement(square, name, isNumeric) {
    const shades = this.figure.style === "hexagons" ? 3 : 2;
    const shade = (square.charCodeAt(0) - 97 + Number(square.slice(1)) - 1) % shades;
    const attributes = {
      type: "button",
      class: `square shade-${shade}`,
      "data-square": square,
      "data-name": name,
      tabindex: -1,
    };
    const rings = (this.figure.crowning[square] ?? []).map(crowningRing);
    const corners = (this.figure.goals[square] ?? []).map(goalCorners);
    const element = html(
      "button",
      attributes,
      ...corners,
      ...rings,
      isNumeric && html("span", { class: "number" }, name),
    );
    const { x, y } = this.centre(square);
    element.style.setProperty("--x", String(x));
    element.style.setProperty("--y", String(y));
    return element;
  }

  /**
   * @param {string} square
   * @param {Piece} piece
   */
  pieceElement(square, piece) {
    const figure = this.hasStacks ? drawColumn(piece) : drawPiece(piece, this.namedKinds);
    const element = html("div", { class: `piece ${piece.side}`, "data-on": square }, figure);
    element.style.translate = this.translation(square);
    return element;
  }

  /**
   * @param {Record<string, Piece>} pieces
   * @param {string[]} [offenders]
   */
  setPieces(pieces, offenders = []) {
    this.pieces = new Map(Object.entries(pieces).map(([square, piece]) => [square, this.pieceElement(square, piece)]));
    for (const square of offenders) this.pieces.get(square)?.append(html("span", { class: "offence" }, "!"));
    // A tall column reaches over the square behind it.
    fill(this.piecesLayer, ...[...this.squares.keys()].map((square) => this.pieces.get(square) ?? null));
    const crowned = this.namedKinds.length > 0 ? "pieces" : "men";
    for (const [square, element] of this.squares) {
      const piece = pieces[square];
      const crowning = (this.figure.crowning[square] ?? []).map((side) => `crowns ${side} ${crowned}`);
      const markings = [
        ...(offenders.includes(square) ? ["may be huffed"] : []),
        ...crowning,
        ...(this.figure.goals[square] ?? []).map((side) => `${side}'s goal`),
      ];
      element.ariaLabel = [element.dataset.name, piece ? inWords(piece) : "empty", ...markings].join(", ");
      element.title = [...(piece?.under || piece?.kind ? [inWords(piece)] : []), ...markings].join(", ");
    }
  }

  /** @param {Hands} hands */
  setHands(hands) {
    const bottom = this.isFlipped ? "black" : "white";
    /** @type {Side[]} */
    const sides = ["white", "black"];
    const holders = sides.filter((side) => hands[side] > 0 || this.sidesWithHands.includes(side));
    const hadFocus = this.handsLayer.contains(document.activeElement);
    fill(this.handsLayer, ...holders.map((side) => drawHand(side, hands[side], bottom)));
    this.element.style.setProperty("--near-trays", String(Number(holders.includes(bottom))));
    this.element.style.setProperty("--far-trays", String(holders.filter((side) => side !== bottom).length));
    if (hadFocus) this.focus();
  }

  /** Gives a man to drag from a side's tray. @param {Side} side */
  takeFromHand(side) {
    this.carried = this.pieceElement("", { side, isKing: false });
    this.piecesLayer.append(this.carried);
    return this.carried;
  }

  putBack() {
    this.carried?.remove();
    this.carried = null;
  }

  /** Gives the keyboard to the square that last had it. */
  focus() {
    [...this.squares.values()].find(({ tabIndex }) => tabIndex === 0)?.focus({ preventScroll: true });
  }

  clear() {
    this.setPieces({});
    fill(this.handsLayer);
    this.mark({ moved: [], taken: [] });
    this.arrows.clear();
    fill(this.arrowsLayer);
  }

  /** Gives exactly these squares each class. @param {Record<string, string[]>} marks */
  mark(marks) {
    for (const [name, squares] of Object.entries(marks)) {
      for (const [square, element] of this.squares) element.classList.toggle(name, squares.includes(square));
      for (const [square, element] of this.pieces) element.classList.toggle(name, squares.includes(square));
      for (const tray of this.handsLayer.querySelectorAll("button")) {
        tray.classList.toggle(name, squares.includes(tray.dataset.square ?? ""));
      }
    }
  }

  /**
   * @param {string} owner
   * @param {Arrow[]} arrows
   */
  drawArrows(owner, arrows) {
    this.arrows.set(owner, arrows);
    const drawn = [...this.arrows.values()]
      .flat()
      .filter(({ path }) => path.length > 0)
      .map(({ path, style }) => {
        // Two kinds that are shown together are set apart, so that neither hides the other.
        const aside = { yours: -0.1, theirs: 0.1, best: 0, error: 0.1 }[style];
        const points = path.map((square) => this.centre(square)).map(({ x, y }) => [x + aside, y + aside]);
        if (points.length === 1)
          return svg("g", { class: style }, svg("circle", { cx: points[0][0], cy: points[0][1], r: 0.3 }));
        const [[fromX, fromY], [x, y]] = points.slice(-2);
        const angle = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
        const head = svg("path", {
          d: "M0.2 0 L-0.2 0.22 v-0.44 z",
          transform: `translate(${x} ${y}) rotate(${angle})`,
        });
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
  async animate({ path, to, captured, crowns, huffed, bonus }, before, hasArrived) {
    const mover = this.pieces.get(to ?? "");
    if (!mover || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const stepTime = hasArrived ? 0 : Math.min(STEP_TIME, 1500 / path.length);
    const duration = stepTime * (path.length - 1);
    const stops = path.map((square) => ({ translate: this.translation(square), zIndex: 2, easing: "ease-in-out" }));
    const isPlaced = path.length === 1;
    const animations = [isPlaced ? mover.animate({ opacity: [0, 1] }, stepTime) : mover.animate(stops, duration)];
    const layers = [...mover.querySelectorAll(".layer")].slice(0, captured.length).reverse();
    for (const [jump, square] of captured.entries()) {
      if (!before[square]) continue;
      // One step may take a whole line.
      const step = Math.floor((jump * (path.length - 1)) / captured.length);
      const timing = /** @type {const} */ ({ duration: STEP_TIME, delay: stepTime * (step + 0.7), fill: "both" });
      const earlier = captured.slice(0, jump).filter((it) => it === square).length;
      const victim = this.pieceElement(square, piecesOf(before[square])[earlier] ?? before[square]);
      victim.classList.add("victim");
      this.piecesLayer.prepend(victim);
      // A prisoner follows its captor, and becomes the lowest layer of its column.
      const captor = this.translation(path[hasArrived ? path.length - 1 : step + 1]);
      const goesUnder = { translate: [this.translation(square), captor], opacity: [1, 1, 0] };
      const leaving = victim.animate(this.hasStacks ? goesUnder : { opacity: [1, 0] }, timing);
      leaving.onfinish = () => victim.remove();
      animations.push(leaving);
      if (layers[jump]) animations.push(layers[jump].animate({ opacity: [0, 0, 1] }, timing));
    }
    const removed = huffed ?? bonus;
    if (removed && before[removed] && !hasArrived) {
      const victim = this.pieceElement(removed, before[removed]);
      victim.classList.add("victim");
      this.piecesLayer.prepend(victim);
      const timing = /** @type {const} */ ({ duration: 2 * STEP_TIME, delay: huffed ? 0 : duration, fill: "both" });
      const leaving = victim.animate({ opacity: [1, 0] }, timing);
      leaving.onfinish = () => victim.remove();
      animations.push(leaving);
    }
    const crown = crowns ? mover.querySelector(".crown, .named") : null;
    if (crown)
      animations.push(
        crown.animate({ scale: [0, 1.7, 1] }, { duration: 2 * STEP_TIME, delay: duration, fill: "backwards" }),
      );
    await Promise.allSettled(animations.map((animation) => animation.finished));
  }
}
