// The game on the board: whose turn it is, its moves, and the engine's replies.

/** @import { Problem, Sheet, Side, View } from "./service.js" */
/** @import { Game } from "./stored.js" */
/** @import { Hand } from "./board/input.js" */
import { ask, Fault, showFault } from "./api.js";
import { Board } from "./board/board.js";
import { listenToBoard } from "./board/input.js";
import { byId, capitalised, field, fill, html, on, prose, tell } from "./dom.js";
import { EarlierGames } from "./earlier-games.js";
import { Picker } from "./board/picker.js";
import { Stored } from "./store.js";

/** @type {Game} */
const NEW_GAME = { fen: null, moves: [], ply: 0, comments: {}, source: null, isPaused: false, isBorrowed: false };
const RETRY_DELAY = 2000;
/** The engine's reply is held back this long, so that it can be seen. */
const REPLY_DELAY = 250;

export class Play {
  board = new Board();
  earlier = new EarlierGames();
  picker = new Picker(this.board, this);
  /** Takes the board over while a position is being set up. @type {Hand & { leave(): void } | null} */
  arranger = null;
  /** @type {View | null} */
  view = null;
  /** The last rules that were valid. */
  rules = "";
  /** Edits are numbered as they are typed. `rules` is from the second of these. */
  edits = { latest: 0, applied: 0 };
  /** Rises with each change, so that an answer to an earlier question is dropped. */
  version = 0;
  /** @type {((view: View) => void)[]} */
  watchers = [];

  /**
   * @param {string} key
   * @param {number} levels
   * @param {(problem: Problem | null) => void} lightUp
   */
  constructor(key, levels, lightUp) {
    this.lightUp = lightUp;
    this.game = new Stored(`${key}:game`, NEW_GAME);
    this.game.onOverwritten(() => this.setAside());
    this.options = new Stored("options", { opponent: "second", level: "3", isFlipped: false });
    fill(
      byId("level"),
      ...Array.from({ length: levels }, (_, index) => html("option", { value: index + 1 }, `Level ${index + 1}`)),
    );
    for (const name of /** @type {const} */ (["opponent", "level"])) {
      field(name).value = this.options.value[name];
      on(name, () => {
        this.options.change({ [name]: field(name).value });
        this.change(this.game.value.isPaused ? { isPaused: false } : {});
      });
    }
    on("new-game", () => this.begin({}));
    on("continue", () => this.change(this.cutTo(this.view?.line.length ?? 0)));
    on("undo", () => this.undo());
    on("flip", () => {
      this.options.change({ isFlipped: !this.options.value.isFlipped });
      this.change({});
    });
    listenToBoard(this.board, () => this.arranger ?? this.picker);
  }

  /** @returns {Sheet} */
  sheet() {
    const { fen, moves, ply } = this.game.value;
    return { rules: this.rules, fen, moves, ply };
  }

  /** @param {Side} side */
  isEngine(side) {
    const { opponent } = this.options.value;
    return opponent === "both" || opponent === (side === this.view?.variant.first ? "first" : "second");
  }

  /** Whether they are valid. If not, the board keeps the rules that it has. @param {string} rules */
  async setRules(rules) {
    const [{ version }, edit] = [this, ++this.edits.latest];
    const view = await ask("view", { ...this.sheet(), rules }).catch(() => null);
    if (!view || edit < this.edits.applied) return false;
    this.rules = rules;
    this.edits.applied = edit;
    await this.change({}, false, version === this.version ? view : null);
    return true;
  }

  /** Another game takes the board, and this one is kept to come back to. @param {Partial<Game>} game */
  begin(game) {
    this.setAside();
    this.arranger?.leave();
    return this.change({ ...NEW_GAME, ...game });
  }

  setAside() {
    this.earlier.keep({ game: this.game.value, rules: this.rules, title: this.view?.variant.title ?? "" });
  }

  /** Keeps the first `plies` plies, and adds `more`. @param {number} plies @param {string[]} more */
  cutTo(plies, ...more) {
    const { fen, moves, comments } = this.game.value;
    if (moves.length - plies > 2) this.setAside();
    const kept = Object.fromEntries(Object.entries(comments).filter(([ply]) => Number(ply) <= plies));
    // A set-up that the rules no longer allow has given way to their own start.
    const start = fen !== null && this.view?.notice ? this.view.startFen : fen;
    return {
      fen: start,
      moves: [...moves.slice(0, plies), ...more],
      ply: plies + more.length,
      comments: kept,
      isPaused: false,
      isBorrowed: false,
    };
  }

  /**
   * @param {string} key
   * @param {boolean} hasArrived
   */
  play(key, hasArrived) {
    return this.view && this.change(this.cutTo(this.view.ply, key), hasArrived);
  }

  /** Back to the last position in which a person was to move. */
  undo() {
    if (!this.view) return;
    const lastMover = this.view.side === "white" ? "black" : "white";
    const plies = Math.max(0, this.view.ply - (this.isEngine(lastMover) && !this.isEngine(this.view.side) ? 2 : 1));
    this.change({ ...this.cutTo(plies), isPaused: this.options.value.opponent === "both" });
  }

  /** Plays a move if it is legal, and else says why not. @param {string} text */
  async judge(text) {
    const { version } = this;
    const { key, refusal } = await ask("judge", { sheet: this.sheet(), text }).catch(
      (fault) => showFault(fault) ?? { key: null, refusal: null },
    );
    if (version !== this.version) return false;
    if (key) this.play(key, false);
    if (refusal) {
      // While the draft is broken, its lines are not those of the rules on the board.
      const isDraftInUse = this.edits.latest === this.edits.applied;
      const own = isDraftInUse && refusal.span && `Line ${refusal.line}: ${refusal.label}.`;
      const rule = refusal.inherited === null ? own : `Inherited from ${refusal.file}: \`${refusal.inherited}\``;
      tell(html("p", {}, prose(`${refusal.message}.`)), rule && html("p", { class: "quiet" }, prose(rule)));
      this.lightUp(isDraftInUse ? refusal : null);
    }
    return Boolean(key);
  }

  /**
   * @param {Partial<Game>} changes
   * @param {boolean} hasArrived
   * @param {View | null} known the view after these changes, if it has been asked for already
   */
  async change(changes, hasArrived = false, known = null) {
    const version = ++this.version;
    if (Object.keys(changes).length > 0) this.game.change(changes);
    this.picker.view = null;
    tell();
    this.lightUp(null);
    const view = known ?? (await ask("view", this.sheet()).catch((fault) => this.recover(fault, version)));
    if (!view || version !== this.version) return;
    const before = this.view;
    this.view = view;
    this.show(view);
    const isNextMove = before && view.last && view.ply === before.ply + 1 && "ply" in changes;
    const animation = isNextMove && view.last && this.board.animate(view.last, before.pieces, hasArrived);
    if (this.isEnginesTurn())
      this.reply(version, Promise.all([animation, new Promise((done) => setTimeout(done, REPLY_DELAY))]));
  }

  /**
   * @param {unknown} fault
   * @param {number} version
   */
  recover(fault, version) {
    if (fault instanceof Fault && fault.code === "unreachable")
      setTimeout(() => version === this.version && this.change({}), RETRY_DELAY);
    else showFault(fault);
  }

  isEnginesTurn() {
    const { view } = this;
    const isLive = view && !view.outcome && !view.notice && view.ply === view.line.length;
    return Boolean(isLive && this.isEngine(view.side) && !this.game.value.isPaused && !this.arranger);
  }

  /**
   * @param {number} version
   * @param {Promise<unknown>} pause
   */
  async reply(version, pause) {
    const thinking = ask("think", { sheet: this.sheet(), level: Number(this.options.value.level) }).catch((fault) =>
      this.recover(fault, version),
    );
    const [answer] = await Promise.all([thinking, pause]);
    if (answer && version === this.version) this.play(answer.key, false);
  }

  /** @param {View} view */
  show(view) {
    const isBlackBelow = (this.isEngine("white") && !this.isEngine("black")) !== this.options.value.isFlipped;
    this.board.layOut(view.variant, isBlackBelow ? "black" : "white");
    this.board.setPieces(view.pieces);
    this.board.mark({ moved: view.last?.path ?? [], taken: view.last?.captured ?? [] });
    this.board.drawArrows([]);
    this.picker.path = [];
    this.picker.reset(view.outcome || this.isEnginesTurn() ? null : view);
    const isWaiting =
      !view.outcome && view.ply === view.line.length && this.isEngine(view.side) && this.game.value.isPaused;
    byId("continue").hidden = !isWaiting && view.notice === null;
    if (view.notice !== null)
      tell(prose(`The rest of your game is kept until it fits the rules again, or you play on: ${view.notice}.`));
    field("undo").disabled = view.ply === 0;
    for (const watcher of this.watchers) watcher(view);
  }

  /** The line above the board. With no `text`, it says how the game stands. @param {string | null} text */
  prompt(text) {
    if (!this.view) return;
    const { outcome, side, routes } = this.view;
    const mustCapture = routes.length > 0 && routes.every(({ captured }) => captured.length > 0);
    const turn = this.isEnginesTurn() ? "is thinking…" : mustCapture ? "to move, and must capture" : "to move";
    const token = !outcome && html("span", { class: `token ${side}` });
    fill(byId("status"), token, text ?? outcome ?? `${capitalised(side)} ${turn}`).classList.toggle(
      "result",
      outcome !== null,
    );
  }
}
