// Draws the men that each side has in hand, on a tray at its edge of the board.

/** @import { Side } from "../service.js" */
import { capitalised, html } from "../dom.js";

/** More men than this would not fit beside the smallest board. */
const MOST_DRAWN = 20;

/** Gives the name under which a side's hand is chosen, as a square is. @param {Side} side */
export function handOf(side) {
  return `@${side}`;
}

/**
 * @param {Side} side
 * @param {number} men
 * @param {Side} bottom
 */
export function drawHand(side, men, bottom) {
  const attributes = {
    type: "button",
    class: `hand ${side} ${side === bottom ? "near" : "far"}`,
    "data-square": handOf(side),
    "aria-label": `${capitalised(side)} has ${men} in hand`,
  };
  const discs = Array.from({ length: Math.min(men, MOST_DRAWN) }, () => html("span", { class: "in-hand" }));
  return html("button", attributes, html("span", { class: "men" }, ...discs), html("span", {}, `${men} in hand`));
}
