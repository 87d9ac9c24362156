// Writes all of the store as one file, and adds such a file to the store. Adding takes nothing away.

/** @import { Records } from "./records.js" */
/** @import { Shape } from "./shapes.js" */
/** @import { Stamp } from "./stored.js" */
import { ServiceError } from "../api.js";
import { counted } from "../dom.js";
import { drafts, games, randomId, settle, setups } from "./records.js";
import { isDraft, isGame, isSetup } from "./shapes.js";

const FORMAT = "draughtsman-work";
const VERSION = 1;

/** @typedef {{ key: string, one: string, many: string, records: Records<Stamp>, shape: Shape }} Kind */
/** @typedef {{ kind: Kind, record: Stamp }} Entry */
/** @typedef {{ address: string, entries: Entry[], damaged: number }} Archive */

const KINDS = /** @type {Kind[]} */ ([
  { key: "drafts", one: "draft", many: "drafts", records: drafts, shape: isDraft },
  { key: "games", one: "game", many: "games", records: games, shape: isGame },
  { key: "setups", one: "set-up", many: "set-ups", records: setups, shape: isSetup },
]);

export function isStoreEmpty() {
  return KINDS.every(({ records }) => records.all().length === 0);
}

export function writeArchive() {
  const lists = Object.fromEntries(KINDS.map(({ key, records }) => [key, records.all()]));
  return `${JSON.stringify({ format: FORMAT, version: VERSION, address: location.host, ...lists })}\n`;
}

/** Reads an archive. A damaged record is counted, and keeps no other out. @param {string} text @returns {Archive} */
export function readArchive(text) {
  const file = parsed(text);
  if (file?.format !== FORMAT) throw notAnArchive(text);
  if (file.version !== VERSION) throw refusal("this file is from a later release of the workbench", null);
  const listed = KINDS.flatMap((kind) => [file[kind.key] ?? []].flat().map((record) => ({ kind, record })));
  const entries = listed.filter(({ kind, record }) => kind.shape(record));
  return { address: String(file.address), entries, damaged: listed.length - entries.length };
}

/** Gives those that the store does not have just as they are. @param {Entry[]} entries */
export function missing(entries) {
  const revisions = new Set(KINDS.flatMap(({ records }) => records.all().map(({ revision }) => revision)));
  return entries.filter(({ record }) => !revisions.has(record.revision));
}

/**
 * Says whether the entry is only an earlier state of a record here, which the other store brought in and never changed.
 * @param {Entry} entry
 */
export function isOutdated({ kind, record }) {
  const own = kind.records.get(record.id);
  return own !== null && own.time > record.time && record.arrivedAs === record.revision;
}

/** Adds entries to the store. Where it has another revision of a record, it keeps both. @param {Entry[]} entries */
export function addToStore(entries) {
  const kept = [];
  for (const { kind, record } of entries) {
    const id = kind.records.get(record.id) ? randomId() : record.id;
    if (kind.records.put({ ...record, id, arrivedAs: record.revision })) kept.push(record.revision);
  }
  settle(kept);
}

/** Gives such as `2 drafts and 1 game`. @param {Entry[]} entries */
export function tally(entries) {
  const parts = KINDS.flatMap((kind) => {
    const count = entries.filter((entry) => entry.kind === kind).length;
    return count > 0 ? counted(count, kind.one, kind.many) : [];
  });
  return new Intl.ListFormat("en-GB").format(parts);
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** @param {string} text */
function notAnArchive(text) {
  if (text.includes(`"${FORMAT}"`))
    return refusal("this file is damaged", "it may have been cut short: export it again");
  const help = "it must be as Export all wrote it, in UTF-8. Rules go in the editor, and PDN under Position";
  return refusal("this is not a file of exported work", help);
}

/** @param {string} message @param {string | null} help */
function refusal(message, help) {
  return new ServiceError({ code: "bad-archive", message, help });
}
