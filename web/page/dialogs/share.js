// Makes and opens links to the rules and the game.

/** @import { Session } from "../session.js" */
/** @import { Play } from "../game/play.js" */
/** @import { Setup } from "../game/setup.js" */
import { ServiceError, showError } from "../api.js";
import { byId, dialog, field, html, on } from "../dom.js";
import { freshGame } from "../storage/fresh.js";
import { isShare, pack, unpack } from "../storage/link.js";
import { home, isServed } from "../transport/chosen.js";

/**
 * @param {Play} play
 * @param {Setup} setup
 */
export function startShare(play, setup) {
  on("open-share", () => share(play, setup).catch(showError));
  for (const id of ["link", "board-link", "embed"]) {
    byId(id).addEventListener("focus", () => field(id).select());
    on(`copy-${id}`, () => copy(id));
  }
  byId("local-link").hidden = !isServed;
  // The server lets no other page frame its own.
  byId("embedding").hidden = isServed;
}

/**
 * @param {Play} play
 * @param {Setup} setup
 */
async function share(play, setup) {
  const { rules, isBroken } = play.source;
  if (rules === null)
    throw new ServiceError({ code: "no-rules", message: "there is nothing to share until the rules have no errors" });
  await setup.check();
  const { fen, moves, ply } = setup.gameState();
  const { comments, movers, players, result, cutShort, earlierPlies } = setup.record ? freshGame() : play.record;
  const notes = { comments, movers, players, result, cutShort, earlierPlies };
  const bottom = play.seats.bottom(play.view?.variant.first ?? "white");
  const fragment = await pack({ rules: rules.standalone ?? rules.text, fen, moves, ply, ...notes, bottom });
  const boardLink = new URL(`board.html#${fragment}`, home).href;
  field("link").value = new URL(`#${fragment}`, home).href;
  field("board-link").value = boardLink;
  const frame = { src: boardLink, title: rules.title, width: 420, height: 600, style: "max-width: 100%; border: 0" };
  field("embed").value = html("iframe", frame).outerHTML;
  byId("share-state").textContent = isBroken ? "The text has an error, so these hold the last valid rules." : "";
  dialog("share").showModal();
}

/** @param {string} id */
async function copy(id) {
  field(id).select();
  try {
    await navigator.clipboard.writeText(field(id).value);
    byId("share-state").textContent = "Copied.";
  } catch {
    byId("share-state").textContent = "This browser does not let the page copy. The text is selected for you.";
  }
}

/** Opens the link in the address bar, now and whenever another is put there. @param {Session} session */
export function followLinks(session) {
  const follow = async () => {
    const fragment = location.hash.slice(1);
    if (!isShare(fragment)) return;
    // Otherwise a reload would open it again, over whatever has been done since.
    history.replaceState(null, "", location.pathname + location.search);
    const { rules, ply, bottom, ...score } = await unpack(fragment);
    await session.open({ rules, game: freshGame(score), ply, isVisit: true });
  };
  addEventListener("hashchange", () => follow().catch(showError));
  return follow().catch(showError);
}
