// Shows what the page says unasked: a message by the board, and a banner for what lasts.

/** @import { Child } from "./dom.js" */
import { button, byId, fill, html } from "./dom.js";

/** @type {Map<string, string>} */
const banners = new Map();

const told = html("div", { class: "notice", hidden: "" });
const hinted = html("div", { class: "notice", hidden: "" });
byId("message").append(told, hinted);

/** Says something that stays until the user dismisses it, or goes on to another position. @param {Child[]} children */
export function tell(...children) {
  show(told, children);
}

/** Says something that holds only until the board next changes, by itself too. @param {Child[]} children */
export function hint(...children) {
  show(hinted, children);
}

export function clearTold() {
  show(told, []);
}

export function clearHint() {
  show(hinted, []);
}

/**
 * @param {HTMLElement} notice
 * @param {Child[]} children
 */
function show(notice, children) {
  const dismiss = button("×", () => show(notice, []), { class: "dismiss", "aria-label": "Dismiss" });
  notice.hidden = children.length === 0;
  fill(notice, !notice.hidden && dismiss, ...children);
  // There may be room for one only.
  if (!notice.hidden) byId("message").scrollTop = notice === told ? 0 : told.offsetHeight;
}

/**
 * @param {string} topic
 * @param {string | null} text
 */
export function setBanner(topic, text) {
  if (text === null) banners.delete(topic);
  else banners.set(topic, text);
  byId("banner").textContent = [...banners.values()].join(" ");
  byId("banner").hidden = banners.size === 0;
}
