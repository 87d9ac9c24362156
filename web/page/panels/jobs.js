// Runs long work, one job at a time. Each panel's latest job outlasts a reload, running or done.

/** @import { Measures, GameState, Task } from "../service.js" */
/** @import { Refusal } from "../transport/types.js" */
import { ask, asServiceError, delay, isUnreachable } from "../api.js";
import { Signal } from "../signal.js";
import { perTab } from "../storage/areas.js";

const POLL_TIME = 150;
const RETRY_DELAY = 1000;
const CANCELLED = { code: "cancelled", message: "the work was cancelled" };
const REPLACED = { code: "cancelled", message: "another job has taken this one's place" };

/**
 * @typedef {object} Run
 * @property {Task} task
 * @property {GameState} sheet the game state, under the key that it is stored with
 * @property {string} fingerprint of its rules
 * @property {string | null} fen of the position that was on the board, or null if the job does not depend on that
 * @property {number | null} job the service's name for it
 * @property {Measures | null} measures
 * @property {Refusal | null} refusal
 * @property {boolean} isRunning
 */

export class Jobs {
  /** Each panel has its latest run. */
  runs = /** @type {Record<string, Run>} */ (perTab.get("jobs") ?? {});
  /** The signal carries the panel. @type {Signal<string>} */
  changed = new Signal();
  /** @type {Run | null} */
  #cancelled = null;

  resume() {
    const runs = Object.entries(this.runs);
    const isIdle = runs.every(([, run]) => !run.isRunning);
    for (const [panel, run] of runs) {
      // An earlier release stored an analysis without its graph. Running it again gives the same scores, with one.
      const analysis = run.measures?.review;
      if (isIdle && analysis && !analysis.graph) Object.assign(run, { job: null, isRunning: true });
      if (run.isRunning) this.#follow(panel, run);
    }
  }

  /**
   * @param {string} panel
   * @param {Pick<Run, "task" | "sheet" | "fingerprint" | "fen">} subject
   */
  begin(panel, subject) {
    for (const [other, run] of Object.entries(this.runs)) {
      if (run.isRunning) this.#update(other, run, { isRunning: false, refusal: REPLACED });
    }
    const run = { ...subject, job: null, measures: null, refusal: null, isRunning: true };
    this.runs[panel] = run;
    this.#update(panel, run, {});
    this.#follow(panel, run);
  }

  /** @param {string} panel */
  cancel(panel) {
    this.#cancelled = this.runs[panel];
  }

  /**
   * @param {string} panel
   * @param {Run} run
   */
  async #follow(panel, run) {
    let wasCutOff = false;
    while (run.isRunning) {
      try {
        await this.#poll(panel, run);
        wasCutOff = false;
      } catch (thrown) {
        const { code, message, help } = asServiceError(thrown);
        // A job ends with its worker's page or its server, and then starts again.
        if (code === "job-lost" || (wasCutOff && code === "cancelled")) run.job = null;
        else if (!isUnreachable(thrown))
          this.#update(panel, run, { isRunning: false, refusal: { code, message, help } });
        else if (run === this.#cancelled) this.#update(panel, run, { isRunning: false, refusal: CANCELLED });
        else await delay(RETRY_DELAY);
        wasCutOff = isUnreachable(thrown);
      }
    }
  }

  /**
   * @param {string} panel
   * @param {Run} run
   */
  async #poll(panel, run) {
    if (run.job === null) {
      const { job } = await ask("begin-job", { state: run.sheet, task: run.task });
      return this.#update(panel, run, { job });
    }
    const measures = await ask("watch-job", { job: run.job, cancel: run === this.#cancelled });
    this.#update(panel, run, { measures, isRunning: !measures.hasEnded });
    await delay(POLL_TIME);
  }

  /**
   * @param {string} panel
   * @param {Run} run
   * @param {Partial<Run>} changes
   */
  #update(panel, run, changes) {
    if (!run.isRunning) return;
    Object.assign(run, changes);
    perTab.set("jobs", this.runs);
    this.changed.emit(panel);
  }
}
