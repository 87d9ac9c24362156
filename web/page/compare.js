// The draft beside another variant, with a position where they differ put on the board.

/** @import { Card, Move } from "./service.js" */
/** @import { Play } from "./play.js" */
import { ask, describeFault } from "./api.js";
import { byId, field, fill, html, on, table } from "./dom.js";

const MOST_ARROWS = 12;

/**
 * @param {Play} play
 * @param {Card[]} gallery
 */
export function startCompare(play, gallery) {
  const parent = html("option", { value: "" }, "The variant it extends");
  fill(byId("other"), parent, ...gallery.map(({ name, title }) => html("option", { value: name }, title)));
  play.watchers.push(({ variant }) => {
    parent.disabled = !variant.hasParent;
    if (parent.disabled && parent.selected) field("other").value = gallery[0].name;
  });
  on("compare-form", () => compare(play).catch((fault) => fill(byId("comparison"), describeFault(fault))));
}

/** @param {Play} play */
async function compare(play) {
  fill(byId("comparison"), html("p", { class: "quiet" }, "Looking…"));
  const { other, message, settings, witness, witnessKeys } = await ask("compare", {
    rules: play.rules,
    other: field("other").value || null,
  });
  /** @type {{ style: string, who: string, moves: Move[] }[]} */
  const sides = [
    { style: "yours", who: "your rules allow", moves: witness?.only_a ?? [] },
    { style: "theirs", who: `${other} allows`, moves: witness?.only_b ?? [] },
  ].filter(({ moves }) => moves.length > 0);
  fill(
    byId("comparison"),
    settings.length > 0 &&
      table(
        ["", "Yours", other],
        settings.map(({ setting, a, b }) => [setting, a, b]),
      ),
    html("p", {}, message),
    witness && witness.line.length > 0 && html("p", {}, witness.line.join(" ")),
    witness &&
      html(
        "p",
        { class: "quiet" },
        "The position is on the board. Any game of yours is under Moves, in Earlier games.",
      ),
    ...sides.map(({ style, who, moves }) =>
      html(
        "p",
        { class: `key ${style}` },
        `Only ${who}: ${moves
          .slice(0, MOST_ARROWS)
          .map(({ text }) => text)
          .join(", ")}`,
      ),
    ),
  );
  if (!witness) return;
  await play.begin({
    fen: witness.start,
    moves: witnessKeys,
    ply: witnessKeys.length,
    isPaused: true,
    isBorrowed: true,
  });
  play.board.drawArrows(
    sides.flatMap(({ style, moves }) => moves.slice(0, MOST_ARROWS).map(({ path }) => ({ path, style }))),
  );
}
