// Draws what stands around the editor: whose text it is, whether it is saved, and what it inherits.

/** @import { Session } from "../session.js" */
/** @import { Draft } from "./draft.js" */
/** @import { File } from "./file.js" */
import { byId, capitalised, counted, download, fill, html, on, prose } from "../dom.js";

const STANDINGS = {
  saved: "Saved",
  edited: "Not saved",
  changed: "Changed on disk",
  gone: "Gone from disk",
  elsewhere: "Cannot be saved",
};

/**
 * @param {Draft} draft
 * @param {Session} session
 * @param {File | null} file
 */
export function startFrame(draft, session, file) {
  const downloadDraft = () => download(draft.record.title, "rules", draft.record.text);
  const save = () => (file?.isOpen() ? file.save() : downloadDraft());
  on("save", save);
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  });
  on("download-draft", downloadDraft);
  on("load-from-disk", () => file?.load());
  on("overwrite", () => file?.overwrite());
  on("go-back", () => session.goBack());
  on("use-for-file", () => {
    const question = `Replace the text of ${file?.name} with these rules? The file itself changes only when you save.`;
    if (confirm(question)) session.useForFile();
  });

  const show = () => {
    const own = file?.isOpen() ? file : null;
    showState(draft, own);
    showParked(session, file);
    showConflict(own);
  };
  for (const signal of [draft.changed, draft.compiled, session.changed, file?.changed]) signal?.listen(show);
  draft.compiled.listen(() => showInherited(draft));
}

/**
 * @param {Draft} draft
 * @param {File | null} file
 */
function showState({ isBroken, rules }, file) {
  const states = [file && STANDINGS[file.standing()], isBroken && rules && "The board has the last valid rules"];
  byId("file-name").textContent = file?.name ?? "Your rules";
  byId("draft-state").textContent = states.filter(Boolean).join(" · ");
  byId("last-valid").hidden = !isBroken || rules === null;
  byId("save").textContent = file ? "Save" : "Download";
}

/**
 * @param {Session} session
 * @param {File | null} file
 */
function showParked({ parked }, file) {
  byId("parked").hidden = parked === null;
  if (parked === null) return;
  byId("parked-text").textContent = file
    ? `These rules are not those of ${file.name}, which is kept as you left it.`
    : `Your own “${parked.draft.title}” is kept as you left it.`;
  byId("go-back").textContent = `Back to ${file?.name ?? "it"}`;
  byId("use-for-file").textContent = `Use these for ${file?.name}…`;
  byId("use-for-file").hidden = file === null;
}

/** @param {File | null} file */
function showConflict(file) {
  const text = file && conflictIn(file);
  byId("conflict").hidden = !text;
  if (!text) return;
  if (byId("conflict-text").textContent !== text.replaceAll("`", "")) fill(byId("conflict-text"), prose(text));
  for (const id of ["load-from-disk", "overwrite"]) byId(id).hidden = file.standing() !== "changed";
}

/** @param {File} file */
function conflictIn(file) {
  switch (file.standing()) {
    case "changed":
      return `\`${file.name}\` has changed on disk. Whichever text you keep, the other stays under My work.`;
    case "elsewhere":
      return `The server is no longer working on \`${file.name}\`. To save this draft, start it on that file again.`;
    default:
      return file.error && `${capitalised(file.error.message)}.`;
  }
}

/** @param {Draft} draft */
function showInherited({ rules }) {
  const inherited = rules?.inherited ?? [];
  const lines = inherited.map(({ setting, value, from }) => [`${setting.replace(".", " ")} ${value}`, from]);
  const files = [...new Set(inherited.map(({ from }) => from))].join(" and ");
  const gist = lines.length === 1 ? html("code", {}, lines[0][0]) : counted(lines.length, "setting", "settings");
  byId("inherited").hidden = lines.length === 0;
  fill(byId("inherited-gist"), `Inherited from ${files}: `, gist);
  fill(byId("inherited-lines"), ...lines.map(([line, from]) => html("li", { title: from }, html("code", {}, line))));
}
