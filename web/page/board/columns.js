// Shows stacked pieces: a column drawn from the side, in words, and as a FEN has it.

/** @import { NamedKind, Piece } from "../service.js" */
import { svg } from "../dom.js";
import { namedKindOf } from "./pieces.js";

const CROWN = "m0 3l-2-9 5 3 3-5 3 5 5-3-2 9z";

/** Lists a column's pieces from the top down. @param {Piece} top @returns {Piece[]} */
export function piecesOf({ under = [], ...top }) {
  return [top, ...under];
}

/** @param {Piece} top */
export function inWords(top) {
  return piecesOf(top)
    .map(({ side, isKing, kind }) => `${side} ${kind ?? (isKing ? "king" : "man")}`)
    .join(" on ");
}

/**
 * @param {string} square
 * @param {Piece} top
 * @param {NamedKind[]} namedKinds
 */
export function inFen(square, top, namedKinds) {
  const { isKing, under = [] } = top;
  const letters = under.map(({ side, isKing }) => (isKing ? side[0].toUpperCase() : side[0])).join("");
  return (namedKindOf(top, namedKinds)?.letter ?? (isKing ? "K" : "")) + square + (letters && `/${letters}`);
}

/** Draws a column, with its `.layer` elements from the bottom up. @param {Piece} top */
export function drawColumn(top) {
  const pieces = piecesOf(top).reverse();
  const thickness = Math.min(7, 34 / pieces.length);
  const base = Math.min(16, 3 + (pieces.length * thickness) / 2);
  const layers = pieces.map(({ side, isKing }, below) => {
    const y = base - thickness * (below + 1);
    const outline = `M-16 ${y}v${thickness}a16 6 0 0 0 32 0v${-thickness}a16 6 0 0 0-32 0a16 6 0 0 0 32 0`;
    const band = { class: "band", d: `M-5 ${y + 6 + thickness / 2}h10`, "stroke-width": 0.6 * thickness };
    return svg("g", { class: `layer ${side}` }, svg("path", { d: outline }), isKing && svg("path", band));
  });
  const crown = top.isKing && svg("path", { class: "crown", d: `M-6 ${base - thickness * pieces.length}${CROWN}` });
  const badge = [svg("circle", { cx: 17, cy: 17, r: 6.5 }), svg("text", { x: 17, y: 20 }, String(pieces.length))];
  const height = pieces.length > 1 && svg("g", { class: "height" }, ...badge);
  return svg("svg", { class: "column", viewBox: "-24 -24 48 48", "aria-hidden": "true" }, ...layers, crown, height);
}
