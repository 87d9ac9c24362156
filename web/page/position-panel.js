// Positions and games in and out: FEN and PDN.

/** @import { Draft } from "./draft.js" */
/** @import { Play } from "./play.js" */
import { ask, Fault, showFault } from "./api.js";
import { byId, download, field, html, on, prose, tell } from "./dom.js";
import { playFrom } from "./setup.js";

const MAX_PDN_BYTES = 1 << 20;

/**
 * @param {Play} play
 * @param {Draft} draft
 */
export function startPositionPanel(play, draft) {
  on("fen-form", () => playFrom(play, field("fen").value).catch(showFault));
  play.watchers.push(({ fen }) => {
    field("fen").value = fen;
  });
  startPdn(play, draft);
}

/**
 * @param {Play} play
 * @param {Draft} draft
 */
function startPdn(play, draft) {
  /** @type {Blob} */
  let file = new Blob();
  const read = async (/** @type {Blob} */ source, /** @type {number} */ game) => {
    if (source.size > MAX_PDN_BYTES)
      throw new Fault({
        code: "file-too-large",
        message: "the limit here is 1 MiB of PDN",
        help: "`draughtsman replay` reads any size",
      });
    const bytes = [...new Uint8Array(await source.arrayBuffer())];
    const { games, game: found, error: fault } = await ask("import", { rules: play.rules, bytes, game });
    file = source;
    Object.assign(field("game-number"), { value: game, max: games });
    byId("game-count").textContent = `of ${games}`;
    byId("game-choice").hidden = games === 1;
    if (!found) return tell(prose(fault?.message ?? ""));
    const { rules, guess: _, ...imported } = found;
    const error = fault?.message;
    if (rules !== null) {
      await play.begin({});
      draft.replace(rules);
      await play.setRules(rules);
    }
    await play.begin({ ...imported, ply: imported.moves.length, isPaused: true, isBorrowed: true });
    const remarks = [
      error && `The game stops here: ${error}.`,
      rules && "The game brought its own rules. Your draft is kept under Variants.",
    ];
    if (error || rules) tell(...remarks.map((remark) => remark && html("p", {}, prose(remark))));
  };
  const write = async () => {
    const players = /** @type {const} */ (["white", "black"]).map((side) => (play.isEngine(side) ? "engine" : "human"));
    const { text, notice } = await ask("export", { sheet: play.sheet(), players, source: play.game.value.source });
    if (notice !== null) tell(prose(`The PDN stops where the game no longer fits the rules: ${notice}.`));
    return text;
  };
  on("read-pdn", () => read(new Blob([field("pdn").value]), 1).catch(showFault));
  on("open-pdn", () => byId("pdn-file").click());
  on("pdn-file", async () => {
    const chosen = field("pdn-file").files?.[0];
    if (chosen) await read(chosen, 1).catch(showFault);
    field("pdn-file").value = "";
  });
  on("game-number", () => read(file, Math.max(1, Math.round(Number(field("game-number").value)))).catch(showFault));
  on("write-pdn", () => write().then((text) => Object.assign(field("pdn"), { value: text }), showFault));
  on("download-pdn", () => write().then((text) => download(draft.title, "pdn", text), showFault));
}
