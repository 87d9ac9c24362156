// Tests whether JSON from outside has the types of stored.d.ts.

/** @typedef {(value: unknown) => boolean} Shape */

/** @type {Shape} */
const text = (value) => typeof value === "string";
/** @type {Shape} */
const count = (value) => Number.isInteger(value) && Number(value) >= 0 && Number(value) < 1e9;
/** @type {Shape} */
const time = (value) => typeof value === "number" && !Number.isNaN(new Date(value).getTime());
/** @param {unknown} value @returns {value is Record<string, unknown>} */
const isObject = (value) => typeof value === "object" && value !== null;
/** @type {(pattern: RegExp) => Shape} */
const matching = (pattern) => (value) => typeof value === "string" && pattern.test(value);
/** @type {(...values: unknown[]) => Shape} */
const oneOf =
  (...values) =>
  (value) =>
    values.includes(value);
/** @type {(shape: Shape) => Shape} */
const orNull = (shape) => (value) => value === null || shape(value);
/** @type {(shape: Shape) => Shape} */
const optional = (shape) => (value) => value === undefined || shape(value);
/** @type {(item: Shape) => Shape} */
const listOf = (item) => (value) => Array.isArray(value) && value.every(item);
/** @type {(key: Shape, item: Shape) => Shape} */
const mapOf = (key, item) => (value) =>
  isObject(value) && Object.keys(value).every(key) && Object.values(value).every(item);
/** @type {(fields: Record<string, Shape>) => Shape} */
const having = (fields) => (value) =>
  isObject(value) && Object.entries(fields).every(([name, shape]) => shape(value[name]));

const side = oneOf("white", "black");
const ply = matching(/^\d{1,9}$/);
const square = matching(/^[a-z]\d+$/);
const single = { side, isKing: oneOf(true, false), kind: optional(text) };
const piece = having({ ...single, under: optional(listOf(having(single))) });
const hands = optional(having({ white: count, black: count }));
const edits = listOf(having({ pieces: mapOf(square, orNull(piece)), side, hands }));
const stamp = { id: matching(/^[\w-]+$/), time, revision: matching(/./), basis: text, arrivedAs: optional(text) };
const keptRules = {
  rules: text,
  standalone: orNull(text),
  fingerprint: orNull(text),
  title: text,
  draft: orNull(text),
};
const score = {
  fen: orNull(text),
  moves: listOf(text),
  earlierPlies: optional(count),
  comments: mapOf(ply, text),
  movers: optional(mapOf(ply, oneOf("human", "engine"))),
  players: orNull(text),
  result: orNull(text),
  cutShort: optional(orNull(text)),
};

export const isDraft = having({
  ...stamp,
  text,
  valid: text,
  title: text,
  fingerprint: orNull(text),
  file: orNull(having({ path: text, base: text, stamp: text })),
  standalone: optional(orNull(text)),
  copyOf: optional(text),
  history: listOf(having({ time, text, cause: oneOf("typed", "replaced", "disk") })),
});
export const isGame = having({ ...stamp, ...keptRules, ...score, source: orNull(text), ending: orNull(text) });
export const isSetup = having({
  ...stamp,
  ...keptRules,
  pieces: mapOf(square, piece),
  side,
  hands,
  undo: edits,
  redo: edits,
});
export const isShared = having({ ...score, rules: text, ply: count, bottom: side });
