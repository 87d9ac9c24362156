// Lists the legal moves, and the game's moves to step through.

/** @import { Play } from "../game/play.js" */
/** @import { View } from "../service.js" */
/** @import { Analysis } from "./analyse.js" */
import { revealBoard } from "../board/reveal.js";
import { button, byId, field, fill, html, on, prose } from "../dom.js";
import { isPlayedOn } from "../game/line.js";

const MOST_CHIPS = 80;

/**
 * @param {Play} play
 * @param {Analysis} analysis
 */
export function startMoves(play, analysis) {
  on("move-form", async () => {
    if (await play.tryMove(field("move-text").value.trim())) field("move-text").value = "";
  });
  play.shown.listen(({ view }) => {
    showLegalMoves(play, view);
    showGame(play, view, analysis);
  });
  analysis.changed.listen(() => play.view && showGame(play, play.view, analysis));
}

/**
 * @param {Play} play
 * @param {View} view
 */
function showLegalMoves(play, view) {
  const routes = play.isSuspended ? [] : view.routes;
  const moves = [...new Map(routes.map(({ key, text }) => [key, text]))];
  // By the second click of a double click, one of the replies is under the pointer.
  const chip = (/** @type {string[]} */ [key, text]) =>
    button(text, ({ detail }) => detail < 2 && !play.explainWait() && play.move(key).then(revealBoard));
  const rest = moves.length === 0 ? "None" : moves.length > MOST_CHIPS && `and ${moves.length - MOST_CHIPS} more`;
  fill(byId("legal-moves"), ...moves.slice(0, MOST_CHIPS).map(chip), rest && html("span", { class: "quiet" }, rest));
  field("move-text").placeholder = moves.length > 0 ? `Type a move, such as ${moves[0][1]}` : "";
}

/**
 * @param {Play} play
 * @param {View} view
 * @param {Analysis} analysis
 */
function showGame(play, { line, ply }, analysis) {
  const { comments, players, result, cutShort } = play.record;
  const analysed = analysis.analysedMoves();
  const comment = (/** @type {number} */ plies) =>
    plies in comments && html("p", { class: "comment" }, comments[plies]);
  const entries = line.flatMap(({ text, number }, index) => {
    const isReply = number.endsWith("...");
    const startsRow = !isReply || index === 0 || index in comments;
    const attributes = { class: isReply ? "reply" : "lead", "aria-current": String(index + 1 === ply) };
    return [
      startsRow && html("span", { class: "quiet" }, number),
      button(text + (analysed[index]?.error?.sign ?? ""), () => play.goTo(index + 1).then(revealBoard), attributes),
      comment(index + 1),
    ];
  });
  const origin = players && isPlayedOn(play.record) ? `Played on from ${players}` : players;
  byId("players").textContent = [origin, result, cutShort && "cut short"].filter(Boolean).join(" · ");
  const list = byId("move-list");
  const hadFocus = list.contains(document.activeElement);
  const end = cutShort ? `The game stops here: ${cutShort}.` : line.length === 0 && "No moves yet.";
  fill(list, comment(0), ...entries, end && html("p", { class: "comment" }, prose(end)));
  const current = list.querySelector("[aria-current=true]");
  if (current instanceof HTMLElement) {
    list.scrollTop = current.offsetTop - list.clientHeight / 2;
    if (hadFocus) current.focus({ preventScroll: true });
  }
}
