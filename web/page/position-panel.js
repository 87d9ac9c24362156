// Positions and games in and out: setting up on the board, FEN and PDN.

/** @import { Piece, Pieces } from "./types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Play } from "./play.js" */
import { ask, Fault, showFault } from "./api.js";
import { byId, download, field, html, on, prose, tell } from "./dom.js";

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
  startSetup(play);
  startPdn(play, draft);
}

/**
 * @param {Play} play
 * @param {string} fen
 */
async function playFrom(play, fen) {
  const { notice, startFen } = await ask("view", { rules: play.rules, fen, moves: [], ply: 0 });
  if (notice !== null) throw new Fault({ code: "bad-fen", message: notice });
  setArranging(play, null);
  await play.begin({ fen: startFen });
}

/**
 * @param {Play} play
 * @param {Play["arranger"]} arranger
 */
function setArranging(play, arranger) {
  play.arranger = arranger;
  byId("palette").hidden = arranger === null;
  byId("controls").hidden = arranger !== null;
}

/** @param {Play} play */
function startSetup(play) {
  /** @type {Pieces} */
  let pieces = {};
  let lifted = "";
  const show = () => {
    pieces = Object.fromEntries(Object.entries(pieces).filter(([square]) => play.board.squares.has(square)));
    play.picker.reset(null);
    play.board.setPieces(pieces);
    play.board.mark({ moved: [], taken: [] });
    play.prompt("Choose a square to place or remove a piece");
  };
  const leave = () => {
    setArranging(play, null);
    play.change({});
  };
  /** @type {Play["arranger"]} */
  const arranger = {
    choose(square) {
      const [side, kind] = field("brush").value.split(" ");
      const piece = /** @type {Piece} */ ({ side, isKing: kind === "king" });
      if (pieces[square]?.side === piece.side && pieces[square].isKing === piece.isKing) delete pieces[square];
      else pieces[square] = piece;
      show();
    },
    lift(square) {
      lifted = square;
      return play.board.pieces.get(square) ?? null;
    },
    drop(square) {
      const { [lifted]: piece, ...others } = pieces;
      pieces = square === null ? others : { ...others, [square]: piece };
      show();
    },
    cancel: leave,
  };
  play.watchers.push(() => play.arranger && show());
  on("begin-setup", () => {
    pieces = { ...play.view?.pieces };
    field("setup-side").value = play.view?.side === "black" ? "B" : "W";
    setArranging(play, arranger);
    play.change({});
    byId("brush").focus();
  });
  on("clear-board", () => {
    pieces = {};
    show();
  });
  on("cancel-setup", leave);
  on("finish-setup", () => {
    const list = (/** @type {string} */ side) =>
      Object.entries(pieces).flatMap(([square, piece]) =>
        piece.side === side ? [(piece.isKing ? "K" : "") + square] : [],
      );
    playFrom(play, `${field("setup-side").value}:W${list("white")}:B${list("black")}`).catch(showFault);
  });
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
    const { games, rules, error, ...imported } = await ask("import", { rules: play.rules, bytes, game });
    file = source;
    Object.assign(field("game-number"), { value: game, max: games });
    byId("game-count").textContent = `of ${games}`;
    byId("game-choice").hidden = games === 1;
    if (rules !== null) {
      draft.replace(rules);
      await play.setRules(rules);
    }
    await play.begin({ ...imported, ply: imported.moves.length, isPaused: true });
    const remarks = [
      error && `The game stops here: ${error}.`,
      rules && "The game brought its own rules. Your draft is kept under Variants.",
    ];
    if (error || rules) tell(...remarks.map((remark) => remark && html("p", {}, prose(remark))));
  };
  const write = async () => {
    const players = /** @type {const} */ (["white", "black"]).map((side) => (play.isEngine(side) ? "engine" : "human"));
    return (await ask("export", { sheet: play.sheet(), players, source: play.game.value.source })).text;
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
