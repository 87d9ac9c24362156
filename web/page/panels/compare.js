// The draft beside another variant, with a position where they differ put on the board.

/** @import { Board } from "../board/board.js" */
/** @import { Desk } from "../desk.js" */
/** @import { Play } from "../game/play.js" */
/** @import { Card, Comparison, Move } from "../service.js" */
import { asFault, ask, describeRefusal } from "../api.js";
import { button, byId, field, fill, html, moveRun, on, remark, table } from "../dom.js";
import { freshGame } from "../storage/fresh.js";

const MOST_ARROWS = 12;

/**
 * @param {Play} play
 * @param {Desk} desk
 * @param {Board} board
 * @param {Card[]} cards
 */
export function startCompare(play, desk, board, cards) {
  /** The last one, with the fingerprint of the rules that it is of. @type {(Comparison & { of: string }) | null} */
  let found = null;
  let latest = 0;
  const parent = html("option", { value: "" }, "The variant it extends");
  fill(byId("other"), parent, ...cards.map(({ name, title }) => html("option", { value: name }, title)));

  const mark = () => {
    const isStale = found !== null && found.of !== play.source.rules?.fingerprint;
    byId("comparison-stale").hidden = !isStale;
    byId("comparison").classList.toggle("stale", isStale);
    const isOnBoard = found?.witness?.fen === play.view?.position && !play.isSuspended;
    board.drawArrows("compare", found && !isStale && isOnBoard ? arrowsOf(found) : []);
  };
  play.shown.listen(({ view }) => {
    parent.disabled = !view.variant.hasParent;
    if (parent.disabled && parent.selected) field("other").value = cards[0].name;
    mark();
  });
  on("compare-form", async () => {
    const turn = ++latest;
    const of = play.source.rules?.fingerprint ?? "";
    const names = play.view?.variant.squares ?? {};
    found = null;
    mark();
    fill(byId("comparison"), remark("Looking…"));
    try {
      const comparison = await ask("compare", { ...play.sheet(), other: field("other").value || null });
      if (turn !== latest) return;
      found = { ...comparison, of };
      const { witness, witnessKeys } = comparison;
      const putOnBoard = () => witness && desk.open({ game: freshGame({ fen: witness.start, moves: witnessKeys }) });
      fill(byId("comparison"), ...describe(comparison, names), witness && button("Show it on the board", putOnBoard));
      if (of === play.source.rules?.fingerprint) await putOnBoard();
      mark();
    } catch (thrown) {
      if (turn === latest) fill(byId("comparison"), describeRefusal(asFault(thrown)));
    }
  });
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
 * @param {Record<string, string>} names
 */
function describe(comparison, names) {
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
    rows.length > 0 && table(["", "Yours", other], rows),
    html("p", {}, message),
    witness !== null && witness.line.length > 0 && html("p", {}, moveRun(witness.line)),
    ...lists,
  ];
}

/**
 * Two moves can have one text, and differ only in what they do.
 * @param {Move} move
 * @param {Record<string, string>} names
 */
function inWords({ text, captured, crowns }, names) {
  // Variants that name their squares differently are compared in algebraic notation.
  const name = (/** @type {string} */ square) => (/^\d/.test(text) ? names[square] : square);
  const takes = captured.length > 0 && `takes ${captured.map(name).join(", ")}`;
  const deeds = [takes, crowns && "crowns"].filter(Boolean).join(", and ");
  return html("li", {}, html("code", {}, text), deeds !== "" && ` ${deeds}`);
}
