// Checks the draft as it is typed, and lists its problems.

/** @import { Problem } from "../service.js" */
/** @import { Draft } from "./draft.js" */
import { ask, asServiceError, isUnreachable, reconnected } from "../api.js";
import { button, byId, capitalised, fill, html, prose } from "../dom.js";

/** Underlines wait for a pause in typing. The board does not. */
const CHECK_DELAY = 200;
const CUT_SHORT = "Some tests are too slow to run here; `draughtsman check` runs them all.";

/** @param {Draft} draft */
export function startProblems(draft) {
  let timer = 0;
  const schedule = () => {
    clearTimeout(timer);
    timer = setTimeout(() => check(draft), CHECK_DELAY);
  };
  draft.changed.listen(schedule);
  reconnected.listen(schedule);
}

/** @param {Draft} draft */
async function check(draft) {
  const { editor } = draft;
  const rules = draft.record.text;
  const { problems, isCutShort } = await ask("check", { rules, isFile: draft.isOfFile() }).catch(refused);
  if (rules !== draft.record.text) return;
  editor.underline(problems, describe);
  const item = (/** @type {Problem} */ problem) => {
    const goThere = button(`Line ${editor.lineOf(problem)}`, () => editor.select(problem));
    return html("li", { class: problem.severity }, goThere, describe(problem));
  };
  fill(byId("problems"), ...problems.map(item), isCutShort && html("li", {}, prose(CUT_SHORT)));
}

/** @param {unknown} thrown */
function refused(thrown) {
  const { code, message, help } = asServiceError(thrown);
  const nowhere = { label: null, file: null, line: null, column: null, span: null, inherited: null };
  /** @type {Problem} */
  const problem = { severity: "error", code, message, help, ...nowhere };
  return { problems: isUnreachable(thrown) ? [] : [problem], isCutShort: false };
}

/** @param {Problem} problem */
function describe({ code, message, label, help, inherited, file }) {
  const detail = code === "test-failed" && label ? `: ${label}` : "";
  const where = inherited === null ? "" : ` (in ${file})`;
  return html(
    "div",
    {},
    prose(capitalised(message) + detail + where),
    help !== null && html("div", { class: "quiet" }, prose(capitalised(help))),
  );
}
