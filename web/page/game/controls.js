// Runs the buttons and choices under the board.

/** @import { Session } from "../session.js" */
/** @import { Play } from "./play.js" */
import { byId, field, fill, html, on, setEnabled } from "../dom.js";

/**
 * @param {Play} play
 * @param {Session} session
 * @param {number} levels
 */
export function startControls(play, session, levels) {
  const { seats } = play;
  const level = (/** @type {number} */ number) => html("option", { value: number }, `Level ${number}`);
  fill(byId("level"), ...Array.from({ length: levels }, (_, index) => level(index + 1)));
  for (const name of /** @type {const} */ (["opponent", "level"])) field(name).value = seats.options[name];
  on("level", () => seats.change({ level: field("level").value }));
  listenToPlayers(play);
  on("flip", () => seats.change({ isFlipped: !seats.options.isFlipped }));
  on("new-game", () => session.open({}));
  on("undo", () => play.view && play.step(-seats.stride(play.view)));
  on("redo", () => play.view && play.step(seats.stride(play.view)));
  on("pause", () => (play.isEnginesTurn() ? play.setPaused(true) : play.playOn()));

  play.shown.listen(({ view }) => {
    const isWaiting = play.isAtCut() || (play.isEnginesMove() && play.isPaused);
    setEnabled("undo", view.ply > 0);
    setEnabled("redo", view.ply < view.line.length);
    setEnabled("pause", isWaiting || play.isEnginesTurn());
    field("pause").textContent = isWaiting ? "Play on" : "Pause";
    field("pause").classList.toggle("primary", isWaiting);
  });
}

/**
 * Follows the list of players. An arrow key selects every entry that it passes, so after a key the engine waits for
 * Enter or Play on.
 * @param {Play} play
 */
function listenToPlayers(play) {
  const list = field("opponent");
  let isBrowsing = false;
  list.addEventListener("keydown", ({ key }) => {
    if (key === "Enter" && isBrowsing && play.isPaused) play.setPaused(false);
    isBrowsing = key !== "Enter";
  });
  for (const type of ["pointerdown", "blur"]) {
    list.addEventListener(type, () => {
      isBrowsing = false;
    });
  }
  on("opponent", () => {
    if (play.isPaused !== isBrowsing) play.setPaused(isBrowsing);
    play.seats.change({ opponent: list.value });
  });
}
