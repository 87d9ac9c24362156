// Shows a job in a panel: its progress, its results, and a mark once they are of something else than is on the board.

/** @import { Child } from "../dom.js" */
/** @import { Play } from "../game/play.js" */
/** @import { Setup } from "../game/setup.js" */
/** @import { Measures, GameState, Task } from "../service.js" */
/** @import { Jobs, Run } from "./jobs.js" */
import { describeRefusal, showError } from "../api.js";
import { button, byId, fill, html, remark, sentence } from "../dom.js";

/** @typedef {{ jobs: Jobs, play: Play, setup: Setup }} Bench */

/**
 * @typedef {object} Presenter
 * @property {(run: Run, measures: Measures) => Child[]} draw
 * @property {(run: Run) => string | null} mismatch why its results are not of the board, given that the rules are
 */

export class JobView {
  #progress = html("progress", { "aria-label": "Progress" });
  #staleness = html("p", { class: "notice stale-mark", hidden: "" });

  /**
   * @param {string} panel the id of the element for its results
   * @param {Bench} bench
   * @param {Presenter} presenter
   */
  constructor(panel, bench, presenter) {
    this.panel = panel;
    this.bench = bench;
    this.presenter = presenter;
    const cancel = button("Cancel", () => bench.jobs.cancel(panel));
    this.bar = html("div", { class: "bar job", hidden: "" }, this.#progress, cancel);
    byId(panel).before(this.bar, this.#staleness);
    bench.jobs.changed.listen((changed) => changed === panel && this.show());
    for (const signal of [bench.play.shown, bench.setup.changed]) signal.listen(() => this.#mark());
  }

  /** Starts a job from the start of the game, whatever is on the board. @param {Task} task */
  beginOnRules(task) {
    this.begin(task, { ...this.bench.play.gameState(), fen: null, moves: [], ply: 0 });
  }

  /** Starts a job on all of the game on the board, or on the position that is being set up. @param {Task} task */
  beginOnGame(task) {
    const { play, setup } = this.bench;
    if (setup.record) this.beginOnBoard(task);
    else this.begin(task, { ...play.gameState(), ply: play.view?.line.length ?? 0 });
  }

  /** Starts a job from the position on the board. @param {Task} task */
  async beginOnBoard(task) {
    const { play, setup } = this.bench;
    try {
      await setup.check();
      await play.settled;
      // Where the rules no longer allow the game's start, the board has their own.
      const { view, record } = play;
      const shown = view && !setup.record && { fen: record.fen && view.startFen, ply: view.ply };
      this.begin(task, { ...setup.gameState(), ...shown }, setup.fen());
    } catch (thrown) {
      showError(thrown);
    }
  }

  /**
   * @param {Task} task
   * @param {GameState} state
   * @param {Run["fen"]} fen
   */
  begin(task, state, fen = null) {
    const { jobs, play } = this.bench;
    if (play.source.rules === null) return void play.explainWait();
    jobs.begin(this.panel, { task, sheet: state, fingerprint: play.source.rules.fingerprint, fen });
  }

  /** Gives the panel's latest job, unless the rules have changed since. */
  current() {
    const run = this.bench.jobs.runs[this.panel];
    return run && run.fingerprint === this.bench.play.source.rules?.fingerprint ? run : null;
  }

  show() {
    const run = this.bench.jobs.runs[this.panel];
    if (!run) return;
    const { measures, refusal, isRunning } = run;
    this.bar.hidden = !isRunning;
    if (measures?.share) this.#progress.value = measures.share;
    else this.#progress.removeAttribute("value");
    fill(
      byId(this.panel),
      ...(measures ? this.presenter.draw(run, measures) : []),
      measures?.fault ? remark(sentence(measures.fault)) : null,
      refusal && describeRefusal(refusal),
    );
    this.#mark();
  }

  #mark() {
    if (!this.bench.jobs.runs[this.panel] || !this.bench.play.view) return;
    const run = this.current();
    const text = run ? this.presenter.mismatch(run) : "The rules have changed since.";
    this.#staleness.hidden = text === null;
    this.#staleness.textContent = `Out of date. ${text}`;
    byId(this.panel).classList.toggle("stale", text !== null);
  }
}
