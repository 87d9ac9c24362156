// Draws what a board shows besides its playable squares: lines, points, holes, coordinates, goals and crowning rings.

/** @import { Side } from "../service.js" */
/** @import { Board } from "./board.js" */
import { html, svg } from "../dom.js";

/**
 * Draws what goes under the squares, and what goes over them.
 * @param {Board} board
 * @param {boolean} isNumeric whether the squares show their numbers, and so need no coordinates
 */
export function drawGround(board, isNumeric) {
  const { style, centres, holes, lines, labels } = board.figure;
  const hasSquares = style === "checkered" || style === "plain";
  const turned = (/** @type {[number, number]} */ point) => board.turned(point);
  const strokes = lines
    .map((line) => line.map(turned).map(({ x, y }) => `${x},${y}`))
    .map((bends) => svg("polyline", { points: bends.join(" ") }));
  const points = (style === "points" ? Object.values(centres) : [])
    .map(turned)
    .map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 0.08 }));
  const pits = (hasSquares ? Object.values(holes) : [])
    .map(turned)
    .map(({ x, y }) => svg("rect", { class: "hole", x: x - 0.5, y: y - 0.5, width: 1, height: 1 }));
  const coordinates = (isNumeric ? [] : labels).map(({ text, at }) => {
    const { x, y } = hasSquares ? inCorner(board, text, turned(at)) : turned(at);
    const element = html("span", { class: "coordinate", "aria-hidden": "true" }, text);
    element.style.setProperty("--x", String(x));
    element.style.setProperty("--y", String(y));
    return element;
  });
  return { under: [...strokes, ...points, ...pits], over: coordinates };
}

/** A crowning square has a ring of dashes, which shows around a piece. @param {Side} side whose men it crowns */
export function crowningRing(side) {
  const ring = svg("circle", { r: 21.5 });
  return svg("svg", { class: `crowning ${side}`, viewBox: "-24 -24 48 48", "aria-hidden": "true" }, ring);
}

/** A goal has two corners of a frame. White's and Black's are opposite pairs. @param {Side} side who wins there */
export function goalCorners(side) {
  const corners = svg("path", {
    d: "M-23-23h15l-15 15zM23 23H8l15-15z",
    transform: side === "black" ? "rotate(90)" : "",
  });
  return svg("svg", { class: `goal ${side}`, viewBox: "-24 -24 48 48", "aria-hidden": "true" }, corners);
}

/**
 * A board of squares fills its frame, so its labels go in the corners of the edge squares.
 * @param {Board} board
 * @param {string} text
 * @param {{ x: number, y: number }} place
 */
function inCorner(board, text, { x, y }) {
  const isLetter = Number.isNaN(Number(text));
  return isLetter ? { x: x + 0.39, y: board.figure.size[1] - 0.13 } : { x: 0.13, y: y - 0.37 };
}
