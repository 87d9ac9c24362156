// Starts the workbench, and joins its parts.

/** @import { Options } from "./storage/stored.js" */
import { ask, asServiceError, showFailedStart } from "./api.js";
import { Stage } from "./board/stage.js";
import { startGallery } from "./dialogs/gallery.js";
import { followLinks, startShare } from "./dialogs/share.js";
import { Transfer } from "./dialogs/transfer.js";
import { Work } from "./dialogs/work.js";
import { byId, definitions, fill, html } from "./dom.js";
import { keepFocus } from "./focus.js";
import { startControls } from "./game/controls.js";
import { startOpponent } from "./game/opponent.js";
import { startPalette } from "./game/palette.js";
import { Play } from "./game/play.js";
import { Seats } from "./game/seats.js";
import { Setup } from "./game/setup.js";
import { startSteps } from "./game/steps.js";
import { Analysis } from "./panels/analyse.js";
import { startCompare } from "./panels/compare.js";
import { startExplore } from "./panels/explore.js";
import { Jobs } from "./panels/jobs.js";
import { startMeasure } from "./panels/measure.js";
import { startMoves } from "./panels/moves.js";
import { startExport, startImport } from "./panels/pdn.js";
import { startPosition } from "./panels/position.js";
import { startProblem, startPuzzles, startSheet } from "./panels/publish.js";
import { startSolve } from "./panels/solve.js";
import { startTabs } from "./panels/tabs.js";
import { Draft } from "./rules/draft.js";
import { draftOf, File } from "./rules/file.js";
import { startFrame } from "./rules/frame.js";
import { startPaper } from "./rules/paper.js";
import { startProblems } from "./rules/problems.js";
import { Session } from "./session.js";
import { lasting } from "./storage/areas.js";
import { Copies } from "./storage/copies.js";
import { freshDraft } from "./storage/fresh.js";
import { migrate } from "./storage/migration.js";
import { startPersistence } from "./storage/persistence.js";
import { games } from "./storage/records.js";
import { startTheme } from "./theme.js";
import { isServed, secret } from "./transport/chosen.js";

/** A newcomer starts from this variant. */
const FIRST_VARIANT = "english";

startPersistence();
migrate();
// locked.js reads it.
if (secret !== null) lasting.set("secret", secret);
startTheme();
keepFocus();
startTabs();
await start().catch(showFailedStart);

async function start() {
  const [{ file: served, parentsStamp, bundled }, { cards, levels }] = await Promise.all([
    ask("start", {}),
    ask("gallery", {}),
  ]);
  const { worksheet } = cards.find(({ name }) => name === (bundled ?? FIRST_VARIANT)) ?? cards[0];
  const home = served ? `file:${served.path}` : `from:${bundled ?? ""}`;
  const first = () => (served ? draftOf(served) : freshDraft(worksheet));

  const draft = new Draft(served?.path ?? null);
  const seats = new Seats(/** @type {Options | null} */ (lasting.get("options")) ?? {});
  const play = new Play(draft, seats, games);
  const stage = new Stage(play);
  const setup = new Setup(play, stage);
  const session = new Session({ home, hasFile: served !== null, first }, draft, play, setup);
  const file = served && new File(served, parentsStamp, draft, session);
  const bench = { jobs: new Jobs(), play, setup };

  seats.changed.listen(() => lasting.set("options", seats.options));
  join(draft, play);
  startFrame(draft, session, file);
  startPaper(draft);
  startProblems(draft);
  startOpponent(play, stage);
  startSteps(play);
  startControls(play, session, levels);
  startPalette(setup);
  startMoves(play, new Analysis(bench, stage.board));
  startPosition(play, setup, session);
  startImport(play, session);
  startExport(play, setup);
  startCompare(play, session, cards);
  startMeasure(bench);
  startSolve(bench, stage.board);
  startExplore(bench, session);
  startPuzzles(bench, session);
  startProblem(bench);
  startSheet(bench);
  startGallery(cards, session);
  startShare(play, setup);
  const transfer = new Transfer(isServed ? new Copies() : null);
  new Work(session, transfer);

  session.resume();
  file?.catchUp();
  bench.jobs.resume();
  await transfer.tellOfWorkElsewhere().catch(asServiceError);
  await followLinks(session);
  for (const part of document.querySelectorAll("[inert]")) part.removeAttribute("inert");
}

/**
 * @param {Draft} draft
 * @param {Play} play
 */
function join(draft, play) {
  draft.compiled.listen(() => play.followRules());
  play.changed.listen(() => draft.editor.lightUp(null));
  play.refused.listen((problem) => draft.editor.lightUp(problem));
  play.shown.listen(({ view }) => {
    const { title, about, rules } = view.variant;
    document.title = `${title} · Draughtsman`;
    byId("title").textContent = title;
    fill(byId("rules-panel"), about !== "" && html("p", {}, about), definitions(rules));
  });
}
