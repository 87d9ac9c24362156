// Starts the page, and joins its parts.

import { ask } from "./api.js";
import { startCompare } from "./compare.js";
import { byId, definitions, fill, html, on } from "./dom.js";
import { Draft } from "./draft.js";
import { startGallery } from "./gallery.js";
import { startMeasure } from "./panels/measure.js";
import { startMoveList } from "./move-list.js";
import { Play } from "./play.js";
import { startPositionPanel } from "./position-panel.js";
import { startSetup } from "./setup.js";
import { Stored } from "./store.js";
import { startTabs } from "./panels/tabs.js";

/** What a newcomer starts from. */
const FIRST_VARIANT = "english";

function startTheme() {
  const theme = new Stored("theme", "");
  document.documentElement.style.colorScheme = theme.value;
  on("theme", () => {
    const isDark = theme.value ? theme.value === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    theme.set(isDark ? "light" : "dark");
    document.documentElement.style.colorScheme = theme.value;
  });
}

startTheme();
startTabs();

const start = await ask("start", {});
const { file, bundled } = start;
const { cards: gallery, levels } = await ask("gallery", {});
const key = file ? `file:${file.path}` : `from:${bundled ?? ""}`;
const { worksheet } = gallery.find(({ name }) => name === (bundled ?? FIRST_VARIANT)) ?? gallery[0];
const draft = new Draft(start, key, file?.text ?? worksheet);
const play = new Play(key, levels, (problem) => draft.editor.lightUp(problem));

draft.onChange = (text) => play.setRules(text);
play.watchers.push(({ variant: { title, about, rules } }) => {
  draft.title = title;
  document.title = `${title} · Draughtsman`;
  byId("title").textContent = title;
  fill(byId("rules-panel"), about !== "" && html("p", {}, about), definitions(rules));
});
startMoveList(play, draft);
startSetup(play, key);
startPositionPanel(play, draft);
startCompare(play, gallery);
startMeasure(play);
startGallery(gallery, draft, play);

const { text, valid } = draft.kept.value;
await draft.edited(text);
if (!play.view && !(await play.setRules(valid))) {
  byId("status").textContent = "The board appears when the rules have no errors.";
  draft.kept.change({ valid: "" });
}
