// Makes what can be handed to a club: puzzles, a checked problem, and a rule sheet.

/** @import { PuzzlesView, PuzzleView, SheetView, Task } from "../service.js" */
/** @import { Session } from "../session.js" */
/** @import { Bench } from "./job-view.js" */
import { revealBoard } from "../board/reveal.js";
import { button, counted, download, field, html, moveRun, on, picture, remark } from "../dom.js";
import { freshGame } from "../storage/fresh.js";
import { JobView } from "./job-view.js";

const number = (/** @type {string} */ id) => Number(field(id).value);

/**
 * @param {Bench} bench
 * @param {Session} session
 */
export function startPuzzles(bench, session) {
  const view = new JobView("puzzles", bench, {
    draw: ({ isRunning, task }, { puzzles }) => {
      if (isRunning) return [remark("Looking for combinations. Cancel keeps those that have been checked.")];
      return puzzles ? showPuzzles(puzzles, task, session) : [];
    },
    mismatch: () => null,
  });
  on("puzzles-form", () => {
    /** @type {Task} */
    const task = {
      kind: "puzzles",
      count: number("puzzle-count"),
      isFromGame: field("puzzle-source").value === "board",
      showing: field("showing").value.trim() || null,
      seed: number("design-seed"),
    };
    return task.isFromGame ? view.beginOnGame(task) : view.beginOnRules(task);
  });
  view.show();
}

/**
 * @param {PuzzlesView} found
 * @param {Task} task
 * @param {Session} session
 */
function showPuzzles({ puzzles, pdn, without }, task, session) {
  const isShort = task.kind === "puzzles" && puzzles.length < task.count;
  return [
    isShort && remark(`The search ended with ${counted(puzzles.length, "puzzle", "puzzles")}.`),
    without !== null && remark(`Each solution fails under \`${without}\`.`),
    html("div", { class: "puzzles" }, ...puzzles.map((puzzle, index) => showPuzzle(puzzle, index + 1, session))),
    puzzles.length > 0 && button("Download them as PDN", () => download("puzzles", "pdn", pdn)),
  ];
}

/**
 * @param {PuzzleView} view
 * @param {number} nth
 * @param {Session} session
 */
function showPuzzle({ puzzle: { fen, line, grade }, moves, picture: drawn }, nth, session) {
  const open = () => session.open({ game: freshGame({ fen, moves }), ply: 0 }).then(revealBoard);
  return html(
    "div",
    {},
    button(picture(drawn, `Put puzzle ${nth} on the board`), open, { class: "puzzle" }),
    html("details", {}, html("summary", {}, `${nth}. Solution (${grade})`), moveRun(line)),
  );
}

/** @param {Bench} bench */
export function startProblem(bench) {
  const view = new JobView("soundness", bench, {
    draw: ({ isRunning }, { problem }) => {
      if (!problem) return isRunning ? [remark("Searching each of the solver's moves.")] : [];
      return [
        html("div", { class: "puzzles" }, picture(problem.picture, "The position that was checked")),
        html("p", { class: "verdict" }, problem.verdict),
        ...problem.findings.map((finding) => html("p", {}, finding)),
      ];
    },
    mismatch: () => null,
  });
  on("check-problem", () => view.beginOnGame({ kind: "problem" }));
  view.show();
}

/** @param {Bench} bench */
export function startSheet(bench) {
  const view = new JobView("rule-sheet", bench, {
    draw: ({ isRunning, task }, { ruleSheet }) => {
      if (isRunning) return [remark("Finding an example of each rule.")];
      return ruleSheet ? showSheet(ruleSheet, task) : [];
    },
    mismatch: () => null,
  });
  on("sheet-form", () =>
    view.beginOnRules({
      kind: "sheet",
      puzzles: number("sheet-puzzles"),
      hasBoard: field("sheet-board").checked,
      isBlackAndWhite: field("sheet-black-and-white").checked,
      seed: number("design-seed"),
    }),
  );
  view.show();
}

/**
 * @param {SheetView} sheet
 * @param {Task} task
 */
function showSheet({ title, html: page, puzzles }, task) {
  const isShort = task.kind === "sheet" && puzzles < task.puzzles;
  const open = () => window.open(URL.createObjectURL(new Blob([page], { type: "text/html" })));
  return [
    html("p", {}, `The sheet for ${title} is ready.`),
    isShort && remark(`The search for its puzzles ended with ${puzzles}.`),
    html(
      "div",
      { class: "bar" },
      button("Open it to print", open),
      button("Download it", () => download(title, "html", page)),
    ),
  ];
}
