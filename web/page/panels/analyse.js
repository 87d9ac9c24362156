// Shows the engine's view of the game: a graph, and each error with its better move.

/** @import { Arrow, Board } from "../board/board.js" */
/** @import { Measures, ScoredMove } from "../service.js" */
/** @import { Bench } from "./job-view.js" */
/** @import { Run } from "./jobs.js" */
import { revealBoard } from "../board/reveal.js";
import { button, html, moveRun, on, prose, remark } from "../dom.js";
import { tell } from "../notices.js";
import { Signal } from "../signal.js";
import { gameGraph } from "./graph.js";
import { JobView } from "./job-view.js";

const PANEL = "review";

export class Analysis {
  changed = new Signal();

  /**
   * @param {Bench} bench
   * @param {Board} board
   */
  constructor(bench, board) {
    this.play = bench.play;
    this.board = board;
    this.view = new JobView(PANEL, bench, {
      draw: (run, measures) => this.#draw(run, measures),
      mismatch: (run) => this.#mismatch(run),
    });
    on("analyse", () => {
      const ply = this.play.view?.line.length ?? 0;
      if (ply === 0) tell("There is no game to analyse yet. Play one, or read its PDN under Position.");
      else this.view.begin({ kind: "analyse", result: this.#result() }, { ...this.play.gameState(), ply });
    });
    this.play.shown.listen(() => {
      this.view.show();
      this.#showArrows();
    });
    bench.jobs.changed.listen((panel) => {
      if (panel !== PANEL || bench.jobs.runs[PANEL].isRunning) return;
      this.#showArrows();
      this.changed.emit();
    });
  }

  /** Gives the analysed moves of the open game, from its first. */
  analysedMoves() {
    const run = this.view.current();
    return run?.measures?.review?.moves.slice(0, this.#sharedPlies(run)) ?? [];
  }

  /** Gives the game's recorded result, which says nothing of a game that the board has only a part of. */
  #result() {
    return this.play.view?.notice === null ? this.play.record.result : null;
  }

  /** @param {Run} run */
  #mismatch(run) {
    const { task, sheet: state } = run;
    const hasAnalysedMoves = this.#sharedPlies(run) >= state.ply;
    if (hasAnalysedMoves && (this.play.view?.line.length ?? 0) > state.ply) return "The game has gone on since.";
    return hasAnalysedMoves && task.kind === "analyse" && task.result === this.#result()
      ? null
      : "This is another game.";
  }

  /** @param {Run} run */
  #sharedPlies({ sheet: state }) {
    const { fen, moves } = this.play.record;
    const parting = state.moves.findIndex((key, index) => key !== moves[index]);
    return fen !== state.fen ? 0 : parting < 0 ? state.moves.length : parting;
  }

  /** @param {number} ply */
  #goTo(ply) {
    this.play.goTo(ply);
    revealBoard();
  }

  #showArrows() {
    const next = this.play.isSuspended ? null : this.analysedMoves()[this.play.view?.ply ?? 0];
    /** @type {Arrow[]} */
    const arrows = [];
    if (next?.error) {
      arrows.push({ path: next.played.path, style: "error" }, { path: next.error.better.path, style: "best" });
    }
    this.board.drawArrows("analyse", arrows);
  }

  /**
   * @param {Run} run
   * @param {Measures} measures
   */
  #draw({ isRunning }, { review: analysis }) {
    if (!analysis) return isRunning ? [remark("Searching each move.")] : [];
    const ply = this.play.view?.ply ?? 0;
    const errors = analysis.moves.map((move, index) => this.#describeError(move, index, index === ply));
    return [
      html("p", { class: "verdict" }, analysis.conclusion),
      // An analysis that an earlier release stored has no graph.
      analysis.graph ? gameGraph(analysis, ply, (to) => this.#goTo(to)) : null,
      ...errors,
    ];
  }

  /**
   * @param {ScoredMove} move
   * @param {number} before the plies before it
   * @param {boolean} isOnBoard
   */
  #describeError({ number, played, scoreText, error }, before, isOnBoard) {
    if (!error) return null;
    const { sign, name, better, betterScore, line } = error;
    const show = button(`${number} ${played.text}${sign}`, () => this.#goTo(before));
    return html(
      "div",
      { class: "key error", "aria-current": String(isOnBoard) },
      html("p", {}, show, ` ${name}: ${scoreText}`),
      html("p", { class: "quiet" }, prose(`Better was \`${better.text}\`, ${betterScore}: `), moveRun(line)),
    );
  }
}
