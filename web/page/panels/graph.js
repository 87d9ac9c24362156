// Draws a game's scores where the service has laid them out. White's share of the height is light.

/** @import { AnalysisView } from "../service.js" */
import { html, svg } from "../dom.js";

/**
 * @param {AnalysisView} analysis
 * @param {number} plies how many moves are on the board
 * @param {(plies: number) => unknown} goTo
 */
export function gameGraph({ moves, graph }, plies, goTo) {
  const { width, height, level, pitch, points } = graph;
  const outline = [[0, height], ...points, [width, height]];
  const cursor = points[plies]?.[0];
  // An error is marked where it was made, which is where the board has its arrows.
  const dots = moves.map(({ number, played, error }, before) => {
    if (!error) return null;
    const [cx, cy] = points[before];
    const dot = svg("circle", { cx, cy, r: 3.5 }, svg("title", {}, `${number} ${played.text}${error.sign}`));
    dot.addEventListener("click", () => goTo(before));
    return dot;
  });
  const columns = moves.map(({ number, played, scoreText }, index) => {
    const place = { class: "target", x: points[index][0] + pitch / 2, width: pitch, height };
    const column = svg("rect", place, svg("title", {}, `${number} ${played.text}: ${scoreText}`));
    column.addEventListener("click", () => goTo(index + 1));
    return column;
  });
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "White's score after each move" },
    svg("polygon", { points: outline.join(" ") }),
    svg("line", { class: "level", x2: width, y1: level, y2: level }),
    ...(cursor === undefined ? [] : [svg("line", { class: "cursor", x1: cursor, x2: cursor, y2: height })]),
    ...columns,
    ...dots,
  );
  const shown = moves[plies - 1];
  const caption = shown
    ? `After ${shown.number} ${shown.played.text}: ${shown.scoreText}`
    : "Scores are White's, in men.";
  return html("figure", { class: "graph" }, picture, html("figcaption", { class: "quiet" }, caption));
}
