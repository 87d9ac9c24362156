// Plays the engine's replies.

/** @import { Stage } from "../board/stage.js" */
/** @import { Play } from "./play.js" */
import { ask, asServiceError, delay, describeRefusal, isUnreachable } from "../api.js";
import { remark } from "../dom.js";
import { tell } from "../notices.js";

/** A reply is held back this long, so that it can be seen. */
const REPLY_DELAY = 250;

/**
 * @param {Play} play
 * @param {Stage} stage
 */
export function startOpponent(play, stage) {
  play.shown.listen(async () => {
    if (!play.isEnginesTurn()) return;
    const { version } = play;
    const thinking = ask("think", { state: play.gameState(), level: Number(play.seats.options.level) });
    try {
      const [{ key }] = await Promise.all([thinking, stage.animation, delay(REPLY_DELAY)]);
      if (version === play.version) play.move(key, { mover: "engine" });
    } catch (thrown) {
      // When the server is back, the game is shown again, and so the engine is asked again.
      if (isUnreachable(thrown) || version !== play.version) return;
      await play.setPaused(true);
      tell("The engine could not move.", describeRefusal(asServiceError(thrown)), remark("Play on asks it again."));
    }
  });
}
