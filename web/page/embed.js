// Starts the board alone, for a link in another page. Both sides can be moved, and nothing is stored.

/** @import { NumberedMove } from "./service.js" */
/** @import { Game } from "./storage/stored.js" */
import { ask, ServiceError, showFailedStart } from "./api.js";
import { Stage } from "./board/stage.js";
import { byId, on } from "./dom.js";
import { keepFocus } from "./focus.js";
import { Play } from "./game/play.js";
import { Seats } from "./game/seats.js";
import { startSteps } from "./game/steps.js";
import { freshGame } from "./storage/fresh.js";
import { isShare, unpack } from "./storage/link.js";

keepFocus();
addEventListener("hashchange", () => location.reload());
await start(location.hash.slice(1)).catch(showFailedStart);

/** @param {string} fragment */
async function start(fragment) {
  if (!isShare(fragment)) throw new ServiceError({ code: "bad-link", message: "this link holds no game" });
  const { rules: text, ply, bottom, ...score } = await unpack(fragment);
  const rules = { ...(await ask("compile", { rules: text, isFile: false })), text, draft: null };
  const seats = new Seats({ opponent: "none", isFlipped: bottom === "black" });
  const play = new Play({ rules, isBroken: false }, seats, null);
  new Stage(play);
  startSteps(play);
  const reset = () => play.open(freshGame(score), ply, true);
  on("reset", reset);
  on("flip", () => seats.change({ isFlipped: !seats.options.isFlipped }));
  document.title = rules.title;
  byId("title").textContent = [rules.title, score.players].filter(Boolean).join(" · ");
  byId("whole").setAttribute("href", `./#${fragment}`);
  play.shown.listen(({ view: { line, ply } }) => {
    const notes = [null, ...line].map((last, plies) => noteOn(play.record, last, plies));
    byId("last-move").textContent = notes[ply];
    byId("longest-note").textContent = notes.reduce((one, other) => (other.length > one.length ? other : one));
    byId("notes").scrollTop = 0;
  });
  await reset();
  byId("controls").hidden = false;
}

/**
 * Gives what stands under the board after so many plies.
 * @param {Game} game
 * @param {NumberedMove | null} last
 * @param {number} plies
 */
function noteOn({ comments, moves, cutShort }, last, plies) {
  const end = plies === moves.length && cutShort && `The game stops here: ${cutShort}.`;
  return [last?.number, last?.text, comments[plies]?.trim(), end].filter(Boolean).join(" ");
}
