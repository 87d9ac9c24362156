// Reads and writes the position on the board as FEN.

/** @import { Session } from "../session.js" */
/** @import { Play } from "../game/play.js" */
/** @import { Setup } from "../game/setup.js" */
import { revealBoard } from "../board/reveal.js";
import { field, on } from "../dom.js";

/**
 * @param {Play} play
 * @param {Setup} setup
 * @param {Session} session
 */
export function startPosition(play, setup, session) {
  const box = field("fen");
  /** The box was last given this position. What is typed there stays until that changes. @type {string | null} */
  let shown = null;
  const show = () => {
    if (setup.fen() === shown) return;
    shown = setup.fen();
    box.value = shown;
    box.removeAttribute("aria-invalid");
  };
  const forget = () => {
    shown = null;
  };
  on("fen-form", async () => {
    const isSet = await setup.playFrom(box.value);
    box.setAttribute("aria-invalid", String(!isSet));
    if (isSet) revealBoard();
    // A refused text stays to be mended, but not past the next thing that happens.
    forget();
  });
  box.addEventListener("input", () => {
    shown = setup.fen();
    box.removeAttribute("aria-invalid");
  });
  box.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    forget();
    show();
  });
  session.changed.listen(forget);
  play.shown.listen(show);
  setup.changed.listen(show);
}
