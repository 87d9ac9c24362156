// A game's score, move by move. White's share of the height is light.

/** @import { ScoredMove } from "../service.js" */
import { html, svg } from "../dom.js";

const WIDTH = 300;
const HEIGHT = 110;
/** A lead of this much, in hundredths of a man, is drawn three quarters of the way to the edge. */
const SCALE = 300;

/**
 * @param {ScoredMove[]} moves
 * @param {number} ply the one on the board
 * @param {(ply: number) => unknown} goTo
 */
export function gameGraph(moves, ply, goTo) {
  const pitch = WIDTH / moves.length;
  const heightOf = (/** @type {number} */ score) => (HEIGHT / 2) * (1 - 0.94 * Math.tanh(score / SCALE));
  // The start has no score of its own.
  const points = [moves[0], ...moves].map(({ score }, plies) => [pitch * plies, heightOf(score)]);
  const outline = [[0, HEIGHT], ...points, [WIDTH, HEIGHT]];
  // An error is marked where it was made, which is where the board has its arrows.
  const dots = moves.map(({ number, played, error }, before) => {
    if (!error) return null;
    const [cx, cy] = points[before];
    const dot = svg("circle", { cx, cy, r: 3.5 }, svg("title", {}, `${number} ${played.text}${error.sign}`));
    dot.addEventListener("click", () => goTo(before));
    return dot;
  });
  const columns = moves.map(({ number, played, scoreText }, index) => {
    const place = { class: "target", x: pitch * (index + 0.5), width: pitch, height: HEIGHT };
    const column = svg("rect", place, svg("title", {}, `${number} ${played.text}: ${scoreText}`));
    column.addEventListener("click", () => goTo(index + 1));
    return column;
  });
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "White's score after each move" },
    svg("polygon", { points: outline.join(" ") }),
    svg("line", { class: "level", x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2 }),
    svg("line", { class: "cursor", x1: pitch * ply, x2: pitch * ply, y2: HEIGHT }),
    ...columns,
    ...dots,
  );
  const shown = moves[ply - 1];
  const caption = shown
    ? `After ${shown.number} ${shown.played.text}: ${shown.scoreText}`
    : "Scores are White's, in men.";
  return html("figure", { class: "graph" }, picture, html("figcaption", { class: "quiet" }, caption));
}
