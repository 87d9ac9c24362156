// The legal moves, and the game's moves to step through.

/** @import { View } from "./service.js" */
/** @import { EarlierGame } from "./stored.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Play } from "./play.js" */
import { button, byId, field, fill, html, on } from "./dom.js";

const MOST_CHIPS = 80;

/**
 * @param {Play} play
 * @param {Draft} draft
 */
export function startMoveList(play, draft) {
  const goTo = (/** @type {number} */ ply) =>
    play.change({ ply: Math.max(0, Math.min(ply, play.view?.line.length ?? 0)) });
  const step = (/** @type {number} */ by) => goTo(Math.min(play.game.value.ply, play.view?.line.length ?? 0) + by);
  on("to-start", () => goTo(0));
  on("back", () => step(-1));
  on("forward", () => step(1));
  on("to-end", () => goTo(Number.POSITIVE_INFINITY));
  const restore = async (/** @type {EarlierGame} */ { game, rules }) => {
    await play.begin({});
    if (rules !== play.rules) {
      draft.replace(rules);
      await play.setRules(rules);
    }
    play.change({ ...game, isPaused: true });
  };
  on("move-form", async () => {
    if (play.picker.view && (await play.judge(field("move-text").value.trim()))) field("move-text").value = "";
  });
  addEventListener("keydown", ({ key, target }) => {
    const isTaken =
      target instanceof Element && target.closest("input, textarea, select, dialog, #editor, #board, #tabs");
    if (!isTaken && (key === "ArrowLeft" || key === "ArrowRight")) step(key === "ArrowLeft" ? -1 : 1);
  });
  play.watchers.push((view) => {
    showLegalMoves(play, view);
    showGame(play, view, goTo);
    play.earlier.show(restore);
  });
}

/**
 * @param {Play} play
 * @param {View} view
 */
function showLegalMoves(play, { routes }) {
  const moves = [...new Map(routes.map(({ key, text }) => [key, text]))];
  const chips = moves
    .slice(0, MOST_CHIPS)
    .map(([key, text]) => button(text, () => play.picker.view && play.play(key, false)));
  const rest = moves.length === 0 ? "None" : moves.length > MOST_CHIPS && "and more";
  // The button that has the focus is about to go.
  if (byId("legal-moves").contains(document.activeElement)) byId("legal-moves").focus();
  fill(byId("legal-moves"), ...chips, rest && html("span", { class: "quiet" }, rest));
  field("move-text").placeholder = moves.length > 0 ? `Type a move, such as ${moves[0][1]}` : "";
}

/**
 * @param {Play} play
 * @param {View} view
 * @param {(ply: number) => unknown} goTo
 */
function showGame(play, { line, ply }, goTo) {
  const { comments } = play.game.value;
  const comment = (/** @type {number} */ plies) =>
    plies in comments && html("p", { class: "comment" }, comments[plies]);
  const entries = line.flatMap(({ text, number }, index) => {
    const isReply = number.endsWith("...");
    const startsRow = !isReply || index === 0 || index in comments;
    const attributes = { class: isReply ? "reply" : "lead", "aria-current": String(index + 1 === ply) };
    return [
      startsRow && html("span", { class: "quiet" }, number),
      button(text, () => goTo(index + 1), attributes),
      comment(index + 1),
    ];
  });
  const list = byId("move-list");
  const hadFocus = list.contains(document.activeElement);
  fill(list, comment(0), ...entries, line.length === 0 && html("p", { class: "comment" }, "No moves yet."));
  const current = list.querySelector("[aria-current=true]");
  if (current instanceof HTMLElement) {
    list.scrollTop = current.offsetTop - list.clientHeight / 2;
    if (hadFocus) current.focus({ preventScroll: true });
  }
}
