// Runs judge, perft and selfplay.

/** @import { DepthCount, Estimate, Measures, GameState, Summary, Task } from "../service.js" */
/** @import { Bench } from "./job-view.js" */
/** @import { Run } from "./jobs.js" */
import { capitalised, field, html, on, prose, remark, table } from "../dom.js";
import { barChart } from "./chart.js";
import { JobView } from "./job-view.js";

/** @param {Bench} bench */
export function startMeasure(bench) {
  const { setup } = bench;
  const view = new JobView("measures", bench, {
    draw: (run, measures) => [showStart(run), ...showMeasures(run, measures)],
    mismatch: ({ fen }) => (fen === null || fen === setup.fen() ? null : "The position has changed since."),
  });
  const number = (/** @type {string} */ id) => Number(field(id).value);
  const begin = (/** @type {Task} */ task) =>
    field("measure-from").value === "start" ? view.beginOnRules(task) : view.beginOnBoard(task);
  const hasDepth = () => field("judge-depth").value !== "";
  field("judge-depth").addEventListener("input", () => {
    field("judge-seconds").disabled = hasDepth();
  });
  on("judge-form", () =>
    begin(
      hasDepth()
        ? { kind: "judge-to-depth", depth: number("judge-depth") }
        : { kind: "judge", seconds: number("judge-seconds") },
    ),
  );
  on("perft-form", () => begin({ kind: "perft", depth: number("perft-depth") }));
  on("selfplay-form", () => begin({ kind: "selfplay", depth: number("engine-depth"), games: number("game-total") }));
  view.show();
}

/** @param {GameState} state */
function isFromStart({ fen, ply }) {
  return fen === null && ply === 0;
}

/** @param {Run} run */
function showStart({ sheet: state, fen }) {
  return remark(isFromStart(state) ? "From the start of the game." : `From the position \`${fen}\`.`);
}

/**
 * @param {Run} run
 * @param {Measures} measures
 */
function showMeasures({ task, sheet: state, isRunning }, { counts, summary, verdict }) {
  if (task.kind === "perft") return showCounts(counts);
  if (task.kind === "selfplay") return summary ? showSummary(summary, isFromStart(state)) : [];
  if (isRunning) return [remark("Trying for a proof, then playing games. Cancel judges by what there is.")];
  return verdict.map((sentence) => html("p", {}, prose(sentence)));
}

/** @param {DepthCount[]} rows */
function showCounts(rows) {
  const bars = rows.map(({ depth, leaves }, index) => {
    const value = Number(leaves) / Math.max(1, Number(rows[index - 1]?.leaves ?? 1));
    return { label: String(depth), value, note: value.toFixed(rows.length > 12 ? 0 : 1) };
  });
  const cells = rows.map(({ depth, leaves, seconds }) => [
    String(depth),
    BigInt(leaves).toLocaleString("en"),
    seconds.toFixed(2),
  ]);
  return [
    html("div", { class: "figures" }, table(["Depth", "Lines of play", "Seconds"], cells)),
    barChart("Mean legal moves at each depth", bars),
  ];
}

/** @param {Estimate | null} estimate */
export function percent(estimate) {
  if (!estimate) return "-";
  const [value, low, high] = [estimate.value, estimate.low, estimate.high].map((share) => (100 * share).toFixed(0));
  return `${value}% (${low} to ${high})`;
}

/**
 * @param {Summary} games
 * @param {boolean} isWholeGame
 */
function showSummary(games, isWholeGame) {
  const rows = [
    ["White wins", games.white],
    ["Black wins", games.black],
    ["Draws", games.draws],
    ["Unfinished", games.unfinished],
    [isWholeGame ? "First player scores" : "Side to move scores", percent(games.first_player_score)],
    ["Draw rate", percent(games.draw_rate)],
    ["Mean plies", games.mean_plies.toFixed(0)],
    ["Mean legal moves", games.branching.toFixed(1)],
    ...Object.entries(games.endings).map(([reason, count]) => [`Ended by ${reason}`, count]),
  ];
  const { plies_per_bin: width, games: bins } = games.histogram;
  const bars = bins.map((value, bin) => ({ label: String(bin * width), value, note: value > 0 ? String(value) : "" }));
  return [
    ...games.warnings.map(({ message, help }) =>
      html("p", { class: "key doubt" }, `${capitalised(message)}. ${capitalised(help ?? "")}.`),
    ),
    html(
      "div",
      { class: "figures" },
      table(
        [games.variant, `${games.games} games`],
        rows.map((row) => row.map(String)),
      ),
    ),
    html("p", { class: "quiet" }, "Unfinished games count as draws. Ranges are 95% confidence intervals."),
    barChart("Games by their length in plies", bars),
  ];
}
