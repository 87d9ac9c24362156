// Shows the bundled variants to start from.

/** @import { Session } from "../session.js" */
/** @import { Card } from "../service.js" */
import { ask, asServiceError, describeRefusal, reconnected } from "../api.js";
import { button, byId, definitions, dialog, field, fill, html, on } from "../dom.js";

/**
 * @param {Card[]} gallery
 * @param {Session} session
 */
export function startGallery(gallery, session) {
  /** The cards are made when they are first needed. @type {Map<string, HTMLElement> | null} */
  let cards = null;
  const startFrom = (/** @type {string} */ rules) => {
    dialog("gallery").close();
    session.open({ rules });
  };
  const makeCards = async () => {
    const { starts } = await ask("pictures", {});
    return new Map(gallery.map((it) => [it.name, card(it, starts[it.name], startFrom)]));
  };
  const search = async () => {
    const words = field("gallery-search").value;
    cards ??= await makeCards();
    const { families } = await ask("search", { words });
    if (words !== field("gallery-search").value) return;
    const sections = families.flatMap(({ name, meaning, variants }) => [
      html("h3", {}, name, html("span", { class: "quiet" }, `: ${meaning}`)),
      ...variants.map((it) => cards?.get(it) ?? null),
    ]);
    fill(byId("cards"), ...sections, families.length === 0 && html("p", {}, "No variant has all of those words."));
  };
  const show = () => search().catch((thrown) => fill(byId("cards"), describeRefusal(asServiceError(thrown))));
  byId("gallery-search").addEventListener("input", show);
  reconnected.listen(() => dialog("gallery").open && show());
  on("open-gallery", () => {
    dialog("gallery").showModal();
    show();
  });
}

/**
 * @param {Card} card
 * @param {string} picture as SVG
 * @param {(rules: string) => void} startFrom
 */
function card({ name, title, about, board, rules, worksheet }, picture, startFrom) {
  return html(
    "article",
    { "data-name": name },
    html("img", { src: `data:image/svg+xml,${encodeURIComponent(picture)}`, alt: "", loading: "lazy" }),
    html("h4", {}, title),
    html("p", { class: "quiet" }, board),
    html("p", {}, about),
    html("details", {}, html("summary", {}, "All its rules"), definitions(rules)),
    button("Start from this", () => startFrom(worksheet), { "aria-label": `Start from ${title}` }),
  );
}
