// Steps through the game, by button or by arrow key.

/** @import { Play } from "./play.js" */
import { field, on } from "../dom.js";

/** @param {Play} play */
export function startSteps(play) {
  on("to-start", () => play.goTo(0));
  on("back", () => play.step(-1));
  on("forward", () => play.step(1));
  on("to-end", () => play.goTo(Number.POSITIVE_INFINITY));
  addEventListener("keydown", ({ key, target, altKey }) => {
    const isTaken =
      target instanceof Element && target.closest("input, textarea, select, dialog, #editor, #board, #tabs");
    if (isTaken || altKey || play.isSuspended) return;
    if (key === "ArrowLeft" || key === "ArrowRight") play.step(key === "ArrowLeft" ? -1 : 1);
  });
  play.shown.listen(({ view: { ply, line } }) => {
    // They stay enabled, since a disabled button would drop the keyboard's focus.
    for (const id of ["to-start", "back"]) field(id).classList.toggle("idle", ply === 0);
    for (const id of ["forward", "to-end"]) field(id).classList.toggle("idle", ply === line.length);
  });
}
