// The bundled variants to start from, and the drafts that were set aside.

/** @import { Card } from "./service.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Play } from "./play.js" */
import { ask, showFault } from "./api.js";
import { button, byId, definitions, field, fill, html, on } from "./dom.js";

const { starts } = await ask("pictures", {});

/**
 * @param {Card[]} gallery
 * @param {Draft} draft
 * @param {Play} play
 */
export function startGallery(gallery, draft, play) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("gallery"));
  const startFrom = (/** @type {string} */ text) => {
    dialog.close();
    play.begin({});
    draft.replace(text);
  };
  const card = (/** @type {Card} */ { name, title, about, board, rules, worksheet }) =>
    html(
      "article",
      { "data-name": name },
      html("img", { src: `data:image/svg+xml,${encodeURIComponent(starts[name])}`, alt: "", loading: "lazy" }),
      html("h4", {}, title),
      html("p", { class: "quiet" }, board),
      html("p", {}, about),
      html("details", {}, html("summary", {}, "All its rules"), definitions(rules)),
      button("Start from this", () => startFrom(worksheet), { "aria-label": `Start from ${title}` }),
    );
  const cards = new Map(gallery.map((it) => [it.name, card(it)]));
  const search = async () => {
    const words = field("gallery-search").value;
    const { families } = await ask("search", { words });
    if (words !== field("gallery-search").value) return;
    const sections = families.flatMap(({ name, meaning, variants }) => [
      html("h3", {}, name, html("span", { class: "quiet" }, `: ${meaning}`)),
      ...variants.map((it) => cards.get(it) ?? null),
    ]);
    fill(byId("cards"), ...sections, families.length === 0 && html("p", {}, "No variant has all of those words."));
  };
  byId("gallery-search").addEventListener("input", () => search().catch(showFault));
  on("open-gallery", () => {
    const drafts = draft.earlierTexts().map((text) =>
      button(/["“](.*)["”]/.exec(text)?.[1].slice(0, 40) ?? "Untitled", () => startFrom(text), {
        title: text.slice(0, 600),
      }),
    );
    fill(
      byId("shelf"),
      drafts.length > 0 && html("span", { class: "quiet" }, "Your earlier drafts, the latest first:"),
      ...drafts,
    );
    dialog.showModal();
    search().catch(showFault);
  });
  on("close-gallery", () => dialog.close());
}
