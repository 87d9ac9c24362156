// Runs the choices and buttons under the board while a position is being set up.

/** @import { Piece, Side, Variant } from "../service.js" */
/** @import { Setup } from "./setup.js" */
import { revealBoard } from "../board/reveal.js";
import { byId, capitalised, field, fill, html, on, setEnabled } from "../dom.js";

const MOST_IN_HAND = 255;

/** Gives the piece that a chosen square gets, or null to empty it. @returns {Piece | null} */
export function brush() {
  const [side, kind] = field("brush").value.split(" ");
  if (side !== "white" && side !== "black") return null;
  return { side, isKing: kind === "king", ...(kind !== "man" && kind !== "king" && { kind }) };
}

export function isStacking() {
  return !byId("stacking-choice").hidden && field("stacking").checked;
}

/** @param {Setup} setup */
export function startPalette(setup) {
  const { play, stage } = setup;
  on("begin-setup", () => {
    setup.begin();
    revealBoard();
    byId("brush").focus({ preventScroll: true });
  });
  on("setup-side", () => setup.edit({}, /** @type {Side} */ (field("setup-side").value)));
  const men = (/** @type {string} */ id) =>
    Math.min(Math.max(Math.round(Number(field(id).value)) || 0, 0), MOST_IN_HAND);
  for (const id of ["white-hand", "black-hand"]) {
    field(id).addEventListener("change", () => setup.setHands({ white: men("white-hand"), black: men("black-hand") }));
  }
  on("clear-board", () => setup.clear());
  on("undo-setup", () => setup.undo());
  on("redo-setup", () => setup.redo());
  on("cancel-setup", () => {
    setup.leave();
    stage.board.focus();
  });
  on("finish-setup", async () => (await setup.finish()) && stage.board.focus());
  addEventListener("keydown", ({ key, target, ctrlKey, metaKey, shiftKey }) => {
    const isTaken =
      target instanceof Element && target.closest("input:not([type=checkbox]), textarea, dialog, #editor");
    if (isTaken || key.toLowerCase() !== "z" || !(ctrlKey || metaKey)) return;
    if (shiftKey) setup.redo();
    else setup.undo();
  });

  play.shown.listen(({ view }) => offerPieces(view.variant));
  setup.changed.listen(() => {
    const { record } = setup;
    byId("palette").hidden = record === null;
    byId("controls").hidden = record !== null;
    if (record === null) return;
    field("setup-side").value = record.side;
    field("white-hand").value = String(setup.hands().white);
    field("black-hand").value = String(setup.hands().black);
    setEnabled("undo-setup", record.undo.length > 0);
    setEnabled("redo-setup", record.redo.length > 0);
  });
}

/** @param {Variant} variant */
function offerPieces({ sidesWithKings, sidesWithHands, hasStacks, namedKinds }) {
  const kinds = (/** @type {Side} */ side) => [
    `${side} man`,
    ...(sidesWithKings.includes(side) ? [`${side} king`] : []),
    ...namedKinds.filter((it) => it.side === side).map(({ name }) => `${side} ${name}`),
  ];
  const brushes = [...kinds("white"), ...kinds("black"), "remove"];
  const chosen = field("brush").value;
  fill(byId("brush"), ...brushes.map((value) => html("option", { value }, capitalised(value))));
  if (brushes.includes(chosen)) field("brush").value = chosen;
  byId("stacking-choice").hidden = !hasStacks;
  byId("hand-choice").hidden = sidesWithHands.length === 0;
}
