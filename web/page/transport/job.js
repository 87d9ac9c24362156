// Runs the one job in a worker of its own, behind the same two routes as the server has.

/** @import { Measures, Watch } from "../service.js" */
/** @import { Answer } from "./types.js" */
import { Thread } from "./thread.js";

/** A cancelled job has this long to sum up what it has. */
const GRACE_TIME = 3000;

class Job {
  number = crypto.getRandomValues(new Uint32Array(1))[0];
  /** @type {Answer} */
  latest = {};
  thread = new Thread();
  /**
   * A busy worker hears no message, and shared memory needs headers that not every host can send. So the job keeps
   * checking that this address exists.
   */
  lease = URL.createObjectURL(new Blob());

  /** Gives its first report. @param {string} request @returns {Promise<Answer>} */
  begin(request) {
    return new Promise((done) =>
      this.thread.order({ job: request, lease: this.lease }, (answer) => {
        this.latest = answer;
        // Only the end of a worker gives its memory back.
        if (answer.error || this.measures().hasEnded) this.stop();
        done(answer);
      }),
    );
  }

  measures() {
    return /** @type {Measures} */ (this.latest.reply);
  }

  cancel() {
    URL.revokeObjectURL(this.lease);
    setTimeout(() => {
      if (this.thread.isStopped) return;
      this.stop();
      this.latest = { reply: { ...this.measures(), hasEnded: true, fault: "the work was cancelled" } };
    }, GRACE_TIME);
  }

  stop() {
    this.thread.stop();
    URL.revokeObjectURL(this.lease);
  }
}

/** @type {Job | null} */
let latest = null;

/** @param {string} request @returns {Promise<Answer>} */
export async function beginJob(request) {
  latest?.stop();
  const job = new Job();
  latest = job;
  const { error } = await job.begin(request);
  return error ? { error } : { reply: { job: job.number } };
}

/** @param {Watch} watch @returns {Answer} */
export function watchJob({ job, cancel }) {
  if (latest?.number !== job) return { error: { code: "job-lost", message: "the job ended with its page" } };
  if (cancel) latest.cancel();
  return latest.latest;
}
