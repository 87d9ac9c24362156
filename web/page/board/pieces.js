// Draws one piece from above: a man, a king, or a piece of a named kind.

/** @import { NamedKind, Piece } from "../service.js" */
import { html, svg } from "../dom.js";

const CROWN = "M4 20 1 5l6.5 5L12 1l4.5 9L23 5l-3 15z";

/**
 * Finds the named kind of a piece, if it has one that these rules have.
 * @param {Piece} piece
 * @param {NamedKind[]} namedKinds
 */
export function namedKindOf({ side, kind }, namedKinds) {
  return namedKinds.find((it) => it.side === side && it.name === kind);
}

/**
 * @param {Piece} piece
 * @param {NamedKind[]} namedKinds
 */
export function drawPiece(piece, namedKinds) {
  const named = namedKindOf(piece, namedKinds);
  if (named) {
    const parts = [svg("path", { d: named.outline }), svg("text", { y: 6 }, named.letter)];
    return svg("svg", { class: "named", viewBox: "-24 -24 48 48", "aria-hidden": "true" }, ...parts);
  }
  const crown = svg("svg", { class: "crown", viewBox: "0 0 24 22", "aria-hidden": "true" }, svg("path", { d: CROWN }));
  return html("div", { class: "disc" }, piece.isKing && crown);
}
