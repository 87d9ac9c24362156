// The position on the board as FEN, in and out.

/** @import { Play } from "../game/play.js" */
/** @import { Setup } from "../game/setup.js" */
import { field, on } from "../dom.js";

/**
 * @param {Play} play
 * @param {Setup} setup
 */
export function startPosition(play, setup) {
  let shown = "";
  const show = () => {
    // What the user is typing there stays until the position really changes.
    if (setup.fen() === shown) return;
    shown = setup.fen();
    field("fen").value = shown;
  };
  on("fen-form", () => setup.playFrom(field("fen").value));
  play.shown.listen(show);
  setup.changed.listen(show);
}
