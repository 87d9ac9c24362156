// Brings in what earlier releases kept. The keys of version 1 are only read, so a tab of such a release goes on
// working, and what that stores later is brought in at the next visit.

/** @import { Piece } from "../service.js" */
/** @import { Records } from "./records.js" */
/** @import { Arrangement, Draft, Game, Place, Stamp } from "./stored.js" */
import { lasting, perTab } from "./areas.js";
import { freshDraft, freshGame, freshSetup } from "./fresh.js";
import { drafts, games, setups } from "./records.js";

const OLD_PREFIX = "draughtsman:";

/** @typedef {{ text: string, valid: string, base: string, stamp: string }} OldDraft */
/** @typedef {Pick<Game, "fen" | "moves" | "comments" | "source"> & { ply: number, isPaused: boolean }} OldGame */
/** @typedef {{ game: OldGame, rules: string, title: string }} OldEarlierGame */
/** @typedef {{ isOpen: boolean, pieces: Record<string, Piece> }} OldSetup */

export function migrate() {
  const migration = new Migration();
  bringVersion1(migration);
  bringOpenSetups(migration);
  if (migration.count > 0) lasting.set("migrated", [...migration.done]);
}

/** In version 2 a set-up was at first a part of its place, and had no record. @param {Migration} migration */
function bringOpenSetups(migration) {
  for (const area of [lasting, perTab]) {
    for (const key of area.keysStarting("place:")) {
      const place = /** @type {(Place & { setup?: Arrangement | null }) | null} */ (area.get(key));
      if (!place?.setup) continue;
      const { open, parked } = place;
      const draft = typeof open.draft === "string" ? drafts.get(open.draft) : open.draft;
      area.set(key, { open: { ...open, setup: migration.bringSetup(place.setup, draft ?? freshDraft("")) }, parked });
    }
  }
}

/** @param {Migration} migration */
function bringVersion1(migration) {
  const old = new Map(lasting.entries().flatMap(([key, text]) => readOld(key, text)));
  for (const key of ["theme", "options"]) {
    if (old.has(key) && lasting.get(key) === null) lasting.set(key, old.get(key));
  }
  for (const key of old.keys()) {
    if (key.endsWith(":draft")) migration.bringPlace(key.slice(0, -":draft".length), old);
  }
  for (const text of listed(old.get("shelf"))) {
    if (typeof text === "string") migration.bring(drafts, freshDraft(text), text);
  }
  for (const item of listed(old.get("earlier-games"))) {
    const earlier = /** @type {OldEarlierGame | null} */ (item);
    if (Array.isArray(earlier?.game?.moves)) migration.bringGame(earlier);
  }
}

class Migration {
  /** These ids have been brought in already, so that what is deleted stays deleted. */
  done = new Set(listed(lasting.get("migrated")));
  count = 0;

  /**
   * Gives the record's id, which comes from its `contents`: two tabs may be doing this at once.
   * @template {Stamp} T
   * @param {Records<T>} records
   * @param {T} record
   * @param {unknown} contents
   */
  bring(records, record, contents) {
    const id = `old-${hash(JSON.stringify(contents))}`;
    const time = -this.count++;
    if (this.done.has(id)) return id;
    if (records.get(id) || records.put({ ...record, id, time, revision: id })) this.done.add(id);
    return id;
  }

  /** @param {OldEarlierGame} earlier */
  bringGame({ game: { fen, moves, comments, source }, rules, title }) {
    const score = { fen, moves, comments, source };
    return this.bring(games, { ...freshGame(score), rules, title }, [score, rules]);
  }

  /**
   * @param {Arrangement} arrangement
   * @param {Draft} draft
   */
  bringSetup(arrangement, { valid: rules, title }) {
    return this.bring(setups, { ...freshSetup(arrangement), rules, title }, [arrangement, rules]);
  }

  /**
   * Brings in the draft, game and set-up of one file or starter.
   * @param {string} home
   * @param {Map<string, unknown>} old
   */
  bringPlace(home, old) {
    const { text, valid, base, stamp } = /** @type {OldDraft} */ (old.get(`${home}:draft`));
    if (typeof text !== "string") return;
    const game = /** @type {OldGame | undefined} */ (old.get(`${home}:game`));
    const setup = /** @type {OldSetup | undefined} */ (old.get(`${home}:setup`));
    const file = home.startsWith("file:") ? { path: home.slice("file:".length), base, stamp } : null;
    /** @type {Draft} */
    const draft = { ...freshDraft(text), valid, file };
    const isBegun = Array.isArray(game?.moves) && (game.fen !== null || game.moves.length > 0);
    /** @type {Place} */
    const place = {
      open: {
        draft: text === base ? draft : this.bring(drafts, draft, [home, text]),
        game: isBegun ? this.bringGame({ game, rules: valid, title: freshDraft(valid).title }) : freshGame(),
        ply: game?.ply ?? 0,
        isPaused: game?.isPaused ?? false,
        setup: setup?.isOpen ? this.bringSetup({ pieces: setup.pieces, side: "white" }, draft) : null,
      },
      parked: null,
    };
    if (lasting.get(`place:${home}`) === null) lasting.set(`place:${home}`, place);
  }
}

/** @param {string} key @param {string} text @returns {[string, unknown][]} nothing for another's key, or damage */
function readOld(key, text) {
  try {
    const value = key.startsWith(OLD_PREFIX) ? JSON.parse(text) : null;
    return value === null ? [] : [[key.slice(OLD_PREFIX.length), value]];
  } catch {
    return [];
  }
}

/** @param {unknown} value @returns {unknown[]} */
function listed(value) {
  return Array.isArray(value) ? value : [];
}

/** Hashes text with FNV-1a, of 64 bits. @param {string} text */
function hash(text) {
  let sum = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) sum = BigInt.asUintN(64, (sum ^ BigInt(byte)) * 0x100000001b3n);
  return sum.toString(36);
}
