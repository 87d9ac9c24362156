// Builds the page. Text is only ever added as text, so nothing that a user wrote can become markup.

/** @typedef {Node | string | null | false} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return fill(element, ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== null && child !== false));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} action
 * @param {Record<string, string | number>} attributes
 */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** Finds an input, select or text area. @param {string} id */
export function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Runs `action` when a form is sent, a field is changed or a button is pressed.
 * @param {string} id
 * @param {() => unknown} action
 */
export function on(id, action) {
  const element = byId(id);
  const type = element.matches("form") ? "submit" : element.matches("button") ? "click" : "change";
  element.addEventListener(type, (event) => {
    event.preventDefault();
    if (element.getAttribute("aria-disabled") !== "true") action();
  });
}

/**
 * Turns a button on or off. Unlike one that is `disabled`, it keeps the keyboard's focus.
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function setEnabled(id, isEnabled) {
  byId(id).setAttribute("aria-disabled", String(!isEnabled));
}

/** Builds text in which `backticks` mark code. @param {string} text */
export function prose(text) {
  return html("span", {}, ...text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part)));
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Gives a message of the service's with a capital and one full stop. @param {string} text */
export function sentence(text) {
  return capitalised(/[.?]$/.test(text) ? text : `${text}.`);
}

/** @param {import("./service.js").Paragraph[]} paragraphs */
export function definitions(paragraphs) {
  return html("dl", {}, ...paragraphs.flatMap(({ heading, text }) => [html("dt", {}, heading), html("dd", {}, text)]));
}

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function table(headings, rows) {
  const head =
    headings.length > 0 && html("thead", {}, html("tr", {}, ...headings.map((text) => html("th", {}, text))));
  return html(
    "table",
    {},
    head,
    html("tbody", {}, ...rows.map((row) => html("tr", {}, ...row.map((text) => html("td", {}, text))))),
  );
}

/**
 * @param {string} title
 * @param {string} extension
 * @param {string} text
 */
export function download(title, extension, text) {
  const name =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "variant";
  const link = html("a", { href: URL.createObjectURL(new Blob([text])), download: `${name}.${extension}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} id */
export function dialog(id) {
  return /** @type {HTMLDialogElement} */ (byId(id));
}

/**
 * Shows an SVG picture as an image, in which nothing can run.
 * @param {string} text
 * @param {string} description
 */
export function picture(text, description) {
  return html("img", { class: "picture", src: `data:image/svg+xml,${encodeURIComponent(text)}`, alt: description });
}

/** Builds a line of small print. @param {string} text */
export function remark(text) {
  return html("p", { class: "quiet" }, prose(text));
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export function counted(count, one, many) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** Moves one after another, none broken at its hyphen. @param {string[]} texts */
export function moveRun(texts) {
  return html("span", {}, ...texts.flatMap((text, index) => [index > 0 && " ", html("span", { class: "move" }, text)]));
}
