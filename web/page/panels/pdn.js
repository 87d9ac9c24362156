// Reads and writes games as PDN.

/** @import { Session } from "../session.js" */
/** @import { Play } from "../game/play.js" */
/** @import { Setup } from "../game/setup.js" */
/** @import { Imported } from "../service.js" */
import { ask, describeRefusal, ServiceError, showError } from "../api.js";
import { byId, capitalised, download, field, fill, html, on, prose, remark } from "../dom.js";
import { exportGame, ownState } from "../game/export.js";
import { isPlayedOn } from "../game/line.js";
import { tell } from "../notices.js";
import { freshGame } from "../storage/fresh.js";

const MAX_PDN_BYTES = 1 << 20;
const TOO_LARGE = {
  code: "file-too-large",
  message: "the limit here is 1 MiB of PDN",
  help: "`draughtsman replay` reads any size",
};

/**
 * @param {Play} play
 * @param {Session} session
 */
export function startImport(play, session) {
  /** These bytes are the last file that held games. @type {number[]} */
  let file = [];
  let latest = 0;
  /** The note under the buttons is about the game with this PDN. @type {string | null} */
  let noted = null;
  const read = async (/** @type {number[]} */ bytes, /** @type {number} */ number) => {
    const turn = ++latest;
    const { rules, parents } = play.gameState();
    const imported = await ask("import", { rules, parents, bytes, game: number });
    if (turn !== latest) return;
    file = bytes;
    Object.assign(field("game-number"), { value: number, max: imported.games });
    byId("game-count").textContent = `of ${imported.games}`;
    byId("game-choice").hidden = imported.games === 1;
    noted = imported.game?.source ?? null;
    await open(imported, number, session);
  };
  play.changed.listen(() => {
    if (play.record.source !== noted || isPlayedOn(play.record)) fill(byId("pdn-note"));
  });
  const readFirst = async (/** @type {Blob} */ source) => {
    if (source.size > MAX_PDN_BYTES) throw new ServiceError(TOO_LARGE);
    await read([...new Uint8Array(await source.arrayBuffer())], 1);
  };
  on("read-pdn", () => readFirst(new Blob([field("pdn").value])).catch(showError));
  on("open-pdn", () => byId("pdn-file").click());
  on("pdn-file", async () => {
    const chosen = field("pdn-file").files?.[0];
    if (chosen) await readFirst(chosen).catch(showError);
    field("pdn-file").value = "";
  });
  on("game-number", () => read(file, Math.max(1, Math.round(Number(field("game-number").value)))).catch(showError));
}

/**
 * @param {Imported} imported
 * @param {number} number
 * @param {Session} session
 */
async function open({ players, result, game, error }, number, session) {
  const heading = game ? [players, result].filter(Boolean).join(" · ") : "";
  fill(
    byId("pdn-note"),
    heading !== "" && html("p", {}, heading),
    game?.guess ? remark(`${capitalised(game.guess)}.`) : null,
  );
  if (game) {
    const { rules, guess, ...score } = game;
    const cutShort = error?.message ?? null;
    await session.open({ rules, game: freshGame({ ...score, players, result, cutShort }) });
  }
  if (!error) return;
  const message = `${game ? "the game stops here" : `game ${number} cannot be read`}: ${error.message}`;
  tell(describeRefusal({ ...error, message }));
}

/**
 * @param {Play} play
 * @param {Setup} setup
 */
export function startExport(play, setup) {
  const write = async () => {
    await setup.check();
    const game = setup.record ? freshGame() : play.record;
    const isUnfit = game.rules !== "" && play.view?.notice && !play.view.isAtLimit;
    const { text, warning } = await exportGame(game, isUnfit ? ownState(game) : setup.gameState());
    if (warning) tell(prose(warning));
    else if (isUnfit) tell("The game does not fit these rules, so the PDN has those that it was played under.");
    return text;
  };
  const title = () => play.view?.variant.title ?? "game";
  on("write-pdn", () => write().then((text) => Object.assign(field("pdn"), { value: text }), showError));
  on("download-pdn", () => write().then((text) => download(title(), "pdn", text), showError));
}
