// Perft and selfplay, which the server runs in the background.

/** @import { Count, Estimate, Summary } from "../service.js" */
/** @import { Play } from "../play.js" */
import { ask, describeFault } from "../api.js";
import { barChart } from "./chart.js";
import { byId, capitalised, field, fill, html, on, table } from "../dom.js";

const POLL_TIME = 150;

/** @param {Play} play */
export function startMeasure(play) {
  let current = { cancel: false };
  const run = async (/** @type {number} */ depth, /** @type {number | null} */ games) => {
    const own = { cancel: false };
    current = own;
    byId("job").hidden = false;
    try {
      const { job } = await ask("begin-job", {
        sheet: play.sheet(),
        task: games === null ? { kind: "perft", depth } : { kind: "selfplay", depth, games },
      });
      while (own === current) {
        const { share, counts, summary, hasEnded, fault } = await ask("watch-job", { job, cancel: own.cancel });
        if (own !== current) return;
        field("job-progress").value = String(share);
        const results = games === null ? showCounts(counts) : summary ? showSummary(summary) : [];
        fill(byId("measures"), ...results, fault !== null && html("p", { class: "quiet" }, `${capitalised(fault)}.`));
        if (hasEnded) break;
        await new Promise((done) => setTimeout(done, POLL_TIME));
      }
    } catch (fault) {
      if (own === current) fill(byId("measures"), describeFault(fault));
    }
    if (own === current) byId("job").hidden = true;
  };
  on("perft-form", () => run(Number(field("perft-depth").value), null));
  on("selfplay-form", () => run(Number(field("engine-depth").value), Number(field("games").value)));
  on("cancel-job", () => Object.assign(current, { cancel: true }));
}

/** @param {Count[]} rows */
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
function percent(estimate) {
  if (!estimate) return "-";
  const [value, low, high] = [estimate.value, estimate.low, estimate.high].map((share) => (100 * share).toFixed(0));
  return `${value}% (${low} to ${high})`;
}

/** @param {Summary} games */
function showSummary(games) {
  const rows = [
    ["White wins", games.white],
    ["Black wins", games.black],
    ["Draws", games.draws],
    ["Unfinished", games.unfinished],
    ["First player scores", percent(games.first_player_score)],
    ["Draw rate", percent(games.draw_rate)],
    ["Mean plies", games.mean_plies.toFixed(0)],
    ["Mean legal moves", games.branching.toFixed(1)],
    ...Object.entries(games.endings).map(([reason, count]) => [`Ended by ${reason}`, count]),
  ];
  const { plies_per_bin: width, games: bins } = games.histogram;
  const bars = bins.map((value, bin) => ({ label: String(bin * width), value, note: value > 0 ? String(value) : "" }));
  return [
    html(
      "div",
      { class: "figures" },
      table(
        [games.variant, `${games.games} games`],
        rows.map((row) => row.map(String)),
      ),
    ),
    html("p", { class: "quiet" }, "Ranges are 95% confidence intervals."),
    barChart("Games by their length in plies", bars),
  ];
}
