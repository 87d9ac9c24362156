// Tries changes of the rules against each other, and ranks them.

/** @import { Aim, CandidateView, ExplorationView } from "../service.js" */
/** @import { Session } from "../session.js" */
/** @import { Bench } from "./job-view.js" */
import { button, field, html, on, picture, prose, remark, table } from "../dom.js";
import { JobView } from "./job-view.js";
import { percent } from "./measure.js";

/** The other candidates are folded away. */
const MOST_SHOWN = 10;

/**
 * @param {Bench} bench
 * @param {Session} session
 */
export function startExplore(bench, session) {
  const view = new JobView("exploration", bench, {
    draw: ({ isRunning }, { exploration }) => {
      if (isRunning) return [remark("Playing the candidates. Cancel ranks them by the games so far.")];
      return exploration ? showExploration(exploration, session) : [];
    },
    mismatch: () => null,
  });

  const games = field("explore-games");
  games.addEventListener("input", () => {
    field("explore-seconds").disabled = games.value !== "";
  });
  on("explore-form", () =>
    view.beginOnRules({
      kind: "explore",
      vary: field("vary")
        .value.split("\n")
        .filter((line) => line.trim() !== ""),
      aim: /** @type {Aim} */ (field("aim").value),
      seconds: Number(field("explore-seconds").value) || 1,
      games: games.value === "" ? null : Number(games.value),
      seed: Number(field("design-seed").value),
    }),
  );
  view.show();
}

/**
 * @param {ExplorationView} exploration
 * @param {Session} session
 */
function showExploration({ candidates, sentences, effects, method, chart }, session) {
  const items = candidates.map((candidate, index) => showCandidate(candidate, index + 1, session));
  const rest = items.splice(MOST_SHOWN);
  const folded = html("details", {}, html("summary", {}, `and ${rest.length} more`), ...rest);
  return [
    ...sentences.map((sentence) => html("p", {}, prose(sentence))),
    html("div", { class: "candidates" }, ...items, rest.length > 0 && folded),
    effects.length > 0 &&
      html("div", { class: "figures" }, table(["Its own effect, in points", "First player", "Draws"], effects)),
    picture(chart, "Balance against draws, for each candidate"),
    remark(`A * marks a difference from the reference that is beyond chance. ${method}`),
  ];
}

/**
 * @param {CandidateView} candidate
 * @param {number} rank
 * @param {Session} session
 */
function showCandidate({ figures, label, rules }, rank, session) {
  const figure = (/** @type {"first_player_score" | "draw_rate" | "skill"} */ name) =>
    percent(figures[name]) + (figures.beyond_chance.includes(name) ? "*" : "");
  const parts = [
    `First player ${figure("first_player_score")}`,
    `draws ${figure("draw_rate")}`,
    figures.skill && `skill ${figure("skill")}`,
    `${figures.games.toLocaleString("en")} games`,
  ];
  return html(
    "div",
    { class: "candidate" },
    html("strong", {}, `${rank}.`),
    html(
      "div",
      {},
      html("code", {}, label),
      figures.reference && " (the reference)",
      html("div", { class: "quiet" }, parts.filter(Boolean).join(", ")),
    ),
    button("Open", () => session.open({ rules }), { "aria-label": `Open the rules of number ${rank}` }),
  );
}
