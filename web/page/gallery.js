// The bundled variants to start from, and the drafts that were set aside.

/** @import { Card } from "./service.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Play } from "./play.js" */
import { button, byId, definitions, field, fill, html, on } from "./dom.js";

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
  const cards = gallery.map(({ name, title, about, rules, worksheet }) =>
    html(
      "article",
      { "data-name": name },
      html("img", { src: `/picture/${name}`, alt: "", loading: "lazy" }),
      html("h3", {}, title),
      html("p", {}, about),
      html("details", {}, html("summary", {}, "All its rules"), definitions(rules)),
      button("Start from this", () => startFrom(worksheet), { "aria-label": `Start from ${title}` }),
    ),
  );
  fill(byId("cards"), ...cards);
  byId("gallery-search").addEventListener("input", () => {
    const wanted = field("gallery-search").value.trim().toLowerCase();
    for (const [index, { name, title, aliases, about }] of gallery.entries()) {
      cards[index].hidden = !`${name} ${title} ${aliases} ${about}`.toLowerCase().includes(wanted);
    }
  });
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
  });
  on("close-gallery", () => dialog.close());
}
