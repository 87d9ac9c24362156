// Shows the squared paper in place of the board, while the cursor is in the `lines` of a drawn board.

/** @import { Sheet } from "../service.js" */
/** @import { Draft } from "./draft.js" */
import { ask } from "../api.js";
import { byId, fill, svg } from "../dom.js";

/** @param {Draft} draft */
export function startPaper(draft) {
  const { editor } = draft;
  const paper = byId("paper");
  editor.moved.listen(async () => {
    const { state } = editor.view;
    const request = { rules: state.doc.toString(), isFile: draft.isOfFile(), offset: state.selection.main.head };
    const mayDraw = editor.view.hasFocus && /\blines\b/i.test(request.rules);
    const found = mayDraw ? await ask("paper", request).catch(() => null) : null;
    if (state.doc !== editor.view.state.doc || request.offset !== editor.view.state.selection.main.head) return;
    const sheet = editor.view.hasFocus ? found?.sheet : null;
    paper.hidden = !sheet;
    fill(paper, sheet ? draw(sheet) : null);
  });
  // The editor keeps the focus, so that a line can be drawn by clicking its points.
  paper.addEventListener("mousedown", (event) => event.preventDefault());
  paper.addEventListener("click", ({ target }) => {
    const name = target instanceof Element && target.closest("[data-name]")?.getAttribute("data-name");
    if (name) editor.addSquare(name);
  });
}

/** @param {Sheet} sheet */
function draw({ size: [width, height], centres, points, paths }) {
  const squares = Object.entries(centres).map(([name, [x, y]]) =>
    svg(
      "g",
      { "data-name": name, class: points.includes(name) ? "point" : "", transform: `translate(${x} ${y})` },
      svg("rect", { x: -0.5, y: -0.5, width: 1, height: 1 }),
      svg("circle", { r: 0.09 }),
    ),
  );
  const names = Object.entries(centres).map(([name, [x, y]]) =>
    svg("text", { x: x - 0.44, y: y + 0.43, class: points.includes(name) ? "of-point" : "" }, name),
  );
  const lines = paths.map(({ bends, isCurrent }) =>
    svg("polyline", { points: bends.join(" "), class: isCurrent ? "current" : "" }),
  );
  const label = `Squared paper, ${width} by ${height}, with points on ${points.join(", ") || "no square yet"}`;
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    ...squares,
    ...lines,
    ...names,
  );
}
