// Puts the game on the board, with the line above it, and takes a person's moves from it.

/** @import { Play, Shown } from "../game/play.js" */
/** @import { Hand } from "./input.js" */
import { byId, capitalised, fill, html } from "../dom.js";
import { hint } from "../notices.js";
import { Board } from "./board.js";
import { listenToBoard } from "./input.js";
import { Picker } from "./picker.js";

export class Stage {
  board = new Board(byId("board"));
  /** Takes the board over while a position is being set up. @type {Hand | null} */
  arranger = null;
  /** The animation ends when the last move has been played out. @type {Promise<void> | null} */
  animation = null;

  /** @param {Play} play */
  constructor(play) {
    this.play = play;
    this.picker = new Picker(this.board, {
      play: (key, hasArrived) => play.move(key, { hasArrived }),
      tryMove: (text) => play.tryMove(text),
      explainWait: () => play.explainWait(),
      hint,
      prompt: (text) => this.prompt(text),
    });
    listenToBoard(this.board, () => this.arranger ?? this.picker);
    play.changed.listen(() => {
      this.picker.view = null;
    });
    play.shown.listen((shown) => this.#show(shown));
    play.lostRules.listen(() => {
      this.board.clear();
      this.picker.reset(null);
      fill(byId("status"), "The board appears when the rules have no errors.").classList.remove("result");
    });
  }

  /** @param {Shown} shown */
  #show({ view, before, hasArrived }) {
    const { board, picker, play } = this;
    board.layOut(view.variant, play.seats.bottom(view.variant.first));
    board.setPieces(view.pieces, view.offenders);
    const { captured = [], huffed, bonus } = view.last ?? {};
    board.setHands(view.hands);
    board.mark({ moved: view.last?.path ?? [], taken: [...captured, huffed ?? bonus ?? ""], draggable: [] });
    picker.path = [];
    picker.reset(play.obstacle() === null ? view : null);
    this.animation = before && view.last && board.animate(view.last, before.pieces, hasArrived);
  }

  /** Writes the line above the board. With no `text`, it says how the game stands. @param {string | null} text */
  prompt(text) {
    if (!this.play.view) return;
    const { outcome, side, routes, ply } = this.play.view;
    const { cutShort, moves } = this.play.record;
    const mustCapture = routes.length > 0 && routes.every(({ victims }) => victims.length > 0);
    const mustPlace = routes.length > 0 && routes.every(({ from, steps }) => from === null && steps.length > 0);
    const duties = [
      mustCapture && "must capture",
      routes.some(({ isOffence, huffed }) => isOffence && huffed === null) && "should capture",
      routes.some(({ huffed }) => huffed !== null) && "may huff a marked piece first",
    ];
    const task = [mustPlace ? "to place a man" : "to move", ...duties.filter(Boolean)].join(", and ");
    const turn = this.play.isEnginesTurn() ? "is thinking…" : task;
    const standing = `${cutShort && ply === moves.length ? "Cut short here. " : ""}${capitalised(side)} ${turn}`;
    const isResult = outcome !== null && text === null;
    const token = !isResult && !this.arranger && html("span", { class: `token ${side}` });
    fill(byId("status"), token, text ?? outcome ?? standing).classList.toggle("result", isResult);
  }
}
