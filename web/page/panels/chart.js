// Draws a bar chart.

import { html, svg } from "../dom.js";

const WIDTH = 300;
const HEIGHT = 110;
const MARGIN = 16;

/**
 * @param {string} caption
 * @param {{ label: string, value: number, note: string }[]} bars
 */
export function barChart(caption, bars) {
  const tallest = Math.max(1, ...bars.map(({ value }) => value));
  const pitch = WIDTH / Math.max(bars.length, 6);
  const drawn = bars.flatMap(({ label, value, note }, index) => {
    const [x, height] = [pitch * (index + 0.5), (HEIGHT * value) / tallest];
    const top = MARGIN + HEIGHT - height;
    return [
      svg("rect", { x: x - 0.4 * pitch, y: top, width: 0.8 * pitch, height, rx: 2 }),
      svg("text", { x, y: top - 4 }, note),
      svg("text", { x, y: HEIGHT + 2 * MARGIN - 3 }, label),
    ];
  });
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT + 2 * MARGIN}`, role: "img", "aria-label": caption },
    ...drawn,
  );
  return html("figure", { class: "chart" }, picture, html("figcaption", { class: "quiet" }, caption));
}
