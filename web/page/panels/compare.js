// Shows the draft beside another variant, with a position where they differ on a small board of its own.

/** @import { Session } from "../session.js" */
/** @import { Play } from "../game/play.js" */
/** @import { Card, Comparison, Move, Side, View } from "../service.js" */
import { ask, asServiceError, describeRefusal } from "../api.js";
import { Board } from "../board/board.js";
import { revealBoard } from "../board/reveal.js";
import { button, byId, field, fill, html, moveRun, on, remark, table } from "../dom.js";
import { freshGame } from "../storage/fresh.js";

const MOST_ARROWS = 12;

/**
 * @param {Play} play
 * @param {Session} session
 * @param {Card[]} cards
 */
export function startCompare(play, session, cards) {
  /** The comparison on show is of this. @type {string | null} */
  let compared = null;
  let latest = 0;
  const usual = html("option", { value: "" });
  fill(byId("other"), usual, ...cards.map(({ name, title }) => html("option", { value: name }, title)));

  const subject = () => JSON.stringify([play.source.rules?.fingerprint, play.view?.variant.squares]);
  const mark = () => {
    const isStale = compared !== null && compared !== subject();
    byId("comparison-stale").hidden = !isStale;
    byId("comparison").classList.toggle("stale", isStale);
    for (const action of byId("comparison").querySelectorAll(":scope > button"))
      action.toggleAttribute("hidden", isStale);
  };
  play.shown.listen(({ view }) => {
    usual.textContent = view.variant.hasParent ? "The variant it extends" : "The nearest bundled variant";
    mark();
  });

  const compare = async () => {
    const { rules, parents } = play.gameState();
    const comparison = await ask("compare", { rules, parents, other: field("other").value || null });
    const { game } = comparison;
    if (game === null) return describe(comparison, null);
    const view = await ask("view", { rules, parents, ...game, ply: game.moves.length });
    const playFromThere = () => session.open({ game: freshGame(game) }).then(revealBoard);
    const diagram = drawWitness(comparison, view, play.seats.bottom(view.variant.first));
    return [...describe(comparison, { view, diagram }), button("Play from this position", playFromThere)];
  };
  on("compare-form", async () => {
    await play.settled;
    if (play.source.rules === null) return play.explainWait();
    const [turn, of] = [++latest, subject()];
    compared = null;
    mark();
    fill(byId("comparison"), remark("Looking…"));
    const parts = await compare().catch((thrown) => [describeRefusal(asServiceError(thrown))]);
    if (turn !== latest) return;
    compared = of;
    fill(byId("comparison"), ...parts);
    mark();
  });
}

/**
 * @param {Comparison} comparison
 * @param {View} view
 * @param {Side} bottom
 */
function drawWitness(comparison, { variant, pieces, hands, fen }, bottom) {
  const board = new Board(html("div", { class: "board", inert: "" }));
  board.layOut(variant, bottom);
  board.setPieces(pieces);
  board.setHands(hands);
  board.drawArrows("compare", arrowsOf(comparison));
  return html("div", { class: "diagram", role: "img", "aria-label": `The position ${fen}` }, board.element);
}

/** @param {Comparison} comparison */
function sidesOf({ witness, other }) {
  const sides = /** @type {const} */ ([
    { style: "yours", who: "your rules allow", moves: witness?.only_a ?? [] },
    { style: "theirs", who: `${other} allows`, moves: witness?.only_b ?? [] },
  ]);
  return sides.filter(({ moves }) => moves.length > 0);
}

/** @param {Comparison} comparison */
function arrowsOf(comparison) {
  return sidesOf(comparison).flatMap(({ style, moves }) =>
    moves.slice(0, MOST_ARROWS).map(({ path }) => ({ path, style })),
  );
}

/**
 * @param {Comparison} comparison
 * @param {{ view: View, diagram: HTMLElement } | null} shown its witness
 */
function describe(comparison, shown) {
  const names = shown?.view.variant.squares ?? {};
  const { other, message, settings, witness } = comparison;
  const rows = settings.map(({ setting, a, b }) => [setting, a, b]);
  const listed = (/** @type {Move[]} */ moves) => html("ul", {}, ...moves.map((move) => inWords(move, names)));
  const lists = sidesOf(comparison).map(({ style, who, moves }) => {
    const rest = moves.slice(MOST_ARROWS);
    const more = html("details", {}, html("summary", {}, `and ${rest.length} more, with no arrow`), listed(rest));
    return html(
      "div",
      { class: `key ${style}` },
      `Only ${who}:`,
      listed(moves.slice(0, MOST_ARROWS)),
      rest.length > 0 && more,
    );
  });
  return [
    rows.length > 0 ? table(["", "Yours", other], rows) : html("p", {}, `Yours and ${other}:`),
    html("p", {}, message),
    witness !== null && witness.line.length > 0 && html("p", {}, moveRun(witness.line)),
    shown?.diagram ?? null,
    ...lists,
  ];
}

/**
 * Two moves can have one text, and differ only in what they do.
 * @param {Move} move
 * @param {Record<string, string>} names
 */
function inWords({ text, captured, crowns }, names) {
  // A hole has no number.
  const name = (/** @type {string} */ square) => names[square] ?? square;
  const takes = captured.length > 0 && `takes ${captured.map(name).join(", ")}`;
  const deeds = [takes, crowns && "crowns"].filter(Boolean).join(", and ");
  return html("li", {}, html("code", {}, text), deeds !== "" && ` ${deeds}`);
}
