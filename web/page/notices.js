// What the page says unasked: a message by the board, and a banner for what lasts.

/** @import { Child } from "./dom.js" */
import { button, byId, fill, html } from "./dom.js";

/** @type {Map<string, string>} */
const banners = new Map();

/** With nothing to say, clears the message. @param {Child[]} children */
export function tell(...children) {
  const dismiss = button("×", () => tell(), { class: "dismiss", "aria-label": "Dismiss" });
  fill(byId("message"), children.length > 0 && html("div", { class: "notice" }, dismiss, ...children));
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
