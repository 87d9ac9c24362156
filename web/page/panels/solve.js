// Solves the position on the board, and shows the best move on it all along the proved line.

/** @import { Board } from "../board/board.js" */
/** @import { Measures } from "../service.js" */
/** @import { Bench } from "./job-view.js" */
/** @import { Run } from "./jobs.js" */
import { revealBoard } from "../board/reveal.js";
import { button, byId, capitalised, field, fill, html, moveRun, on, remark, table } from "../dom.js";
import { JobView } from "./job-view.js";

/**
 * @param {Bench} bench
 * @param {Board} board
 */
export function startSolve(bench, board) {
  const { jobs, play, setup } = bench;
  /** Counts the plies of the line that lead to the board's position, or gives -1. @param {Run} run */
  const depthIn = ({ fen, measures }) => {
    if (fen === setup.fen()) return 0;
    if (setup.record || !play.view) return -1;
    // Under the draw rules that count, the same position reached another way can have another value.
    const line = measures?.solution?.line ?? [];
    const played = play.record.moves.slice(0, play.view.ply);
    const isFollowed = (/** @type {number} */ plies) =>
      `${played.slice(-plies)}` === `${line.slice(0, plies).map(({ key }) => key)}`;
    const index = line.findIndex((move, index) => move.fen === play.view?.position && isFollowed(index + 1));
    return index < 0 ? -1 : index + 1;
  };
  const view = new JobView("solution", bench, {
    draw: (run, measures) => showSolution(run, measures, depthIn(run)),
    mismatch: (run) => (depthIn(run) < 0 ? "The position has changed since." : null),
  });
  const showBest = () => {
    const run = view.current();
    const best = run?.measures?.solution?.line[depthIn(run)];
    board.drawArrows("solve", best ? [{ path: best.path, style: "best" }] : []);
    const playIt = () => best && !play.explainWait() && play.move(best.key).then(revealBoard);
    fill(
      byId("best-move"),
      best && !setup.record ? button(`Play ${best.text}`, playIt, { class: "primary", id: "play-best" }) : null,
    );
  };
  for (const signal of [jobs.changed, play.shown, setup.changed]) signal.listen(showBest);
  play.shown.listen(() => view.show());
  on("solve-form", () => view.beginOnBoard({ kind: "solve", seconds: Number(field("solve-seconds").value) }));
  view.show();
}

/**
 * @param {Run} run
 * @param {Measures} measures
 * @param {number} played how many plies of its line are on the board
 */
function showSolution({ isRunning }, { solution }, played) {
  if (!solution) return isRunning ? [remark("Trying for a proof. Cancel gives what is proved so far.")] : [];
  const { verdict, remarks, line, moves } = solution;
  const rest = line.slice(Math.max(played, 0)).map(({ text }) => text);
  const restOfLine = rest.length > 0 && html("p", { class: "key" }, moveRun(rest));
  if (played > 0) return [html("p", { class: "verdict" }, line[played - 1].verdict), restOfLine];
  const rows = moves.map(([value, texts]) => [capitalised(value), moveRun(texts)]);
  return [
    html("p", { class: "verdict" }, verdict),
    restOfLine,
    ...remarks.map(remark),
    rows.length > 0 && table([], rows),
  ];
}
