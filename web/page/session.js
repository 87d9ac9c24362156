// Holds which draft, game and set-up this tab has open. It is the one way in, and it only ever switches: what was
// open stays as it was, in the store or parked here.

/** @import { Play } from "./game/play.js" */
/** @import { Setup } from "./game/setup.js" */
/** @import { Draft } from "./rules/draft.js" */
/** @import { Draft as DraftRecord, Game, KeptRules, Place, Spot, Stamp } from "./storage/stored.js" */
/** @import { Setup as SetupRecord } from "./storage/stored.js" */
import { tellWhereKept } from "./game/setup.js";
import { Signal } from "./signal.js";
import { lasting, perTab } from "./storage/areas.js";
import { freshCopy, freshDraft, freshGame } from "./storage/fresh.js";
import { drafts, games, isStored, setups } from "./storage/records.js";

/** @typedef {{ draft: DraftRecord, game: Game, ply: number, isPaused: boolean, setup: SetupRecord | null }} Opened */

export class Session {
  /**
   * With a file, that file's draft is parked whenever another is open.
   * @type {(Opened & { isHome: boolean }) | null}
   */
  parked = null;
  changed = new Signal();

  /**
   * @param {{ home: string, hasFile: boolean, first: () => DraftRecord }} start what the workbench was started on
   * @param {Draft} draft
   * @param {Play} play
   * @param {Setup} setup
   */
  constructor({ home, hasFile, first }, draft, play, setup) {
    this.key = `place:${home}`;
    this.hasFile = hasFile;
    this.first = first;
    this.draft = draft;
    this.play = play;
    this.setup = setup;
  }

  /** Takes up where this tab left off, or else where the last one did. */
  resume() {
    const place = /** @type {Place | null} */ (perTab.get(this.key) ?? lasting.get(this.key));
    this.parked = place?.parked ? { ...this.#found(place.parked), isHome: place.parked.isHome } : null;
    const shown = this.#show(this.#found(place?.open));
    for (const part of [this.draft, this.play, this.setup]) part.changed.listen(() => this.#remember());
    return shown;
  }

  /**
   * Resolves once the game is on the board. The engine waits in any game but a new one.
   * @param {object} what
   * @param {string | DraftRecord | null} [what.rules] null keeps the draft
   * @param {Game} [what.game]
   * @param {number} [what.ply]
   * @param {SetupRecord | null} [what.setup]
   * @param {boolean} [what.isVisit] whether it came by link
   */
  open({ rules = null, game = freshGame(), ply = game.moves.length, setup = null, isVisit = false }) {
    const before = this.#opened();
    const draft = rules === null ? before.draft : this.#draftFor(rules);
    const isOwn = isStored(before.draft) || (isVisit && [before.game, before.setup].some((it) => it && isStored(it)));
    if (draft.id === this.parked?.draft.id) this.parked = null;
    else if (this.parked) this.parked.isHome = this.hasFile || isVisit;
    else if (draft.id !== before.draft.id && (this.hasFile || isOwn)) {
      this.parked = { ...before, isHome: this.hasFile || isVisit };
    }
    return this.#show({ draft, game, ply, setup, isPaused: game.fen !== null || game.moves.length > 0 });
  }

  /** Opens a game with the rules that it was played under. @param {Game} game */
  openGame(game) {
    return this.open({ rules: this.#rulesOf(game), game });
  }

  /**
   * Opens a set-up with the rules that it was made under. If those are open, the game stays open too.
   * @param {SetupRecord} setup
   */
  openSetup(setup) {
    const rules = this.#rulesOf(setup);
    return rules === this.draft.record ? this.#show({ ...this.#opened(), setup }) : this.open({ rules, setup });
  }

  goBack() {
    const { parked } = this;
    this.parked = null;
    return parked && this.#show(parked);
  }

  /** Makes the text in the editor that of the file's draft. The user must have been asked. */
  async useForFile() {
    const { text } = this.draft.record;
    const { game, ply, setup } = this.#opened();
    this.open({ rules: this.parked?.draft, game, ply, setup });
    await this.draft.replace(text);
  }

  /** Says whether a record is open or parked, and so cannot be deleted. @param {string} id */
  holds(id) {
    return [this.#opened(), this.parked].some((it) => [it?.draft.id, it?.game.id, it?.setup?.id].includes(id));
  }

  /** Gives the draft that still has those rules, or else their text. @param {KeptRules} kept */
  #rulesOf({ rules, standalone, fingerprint, draft }) {
    // A stored draft's fingerprint may be older than the files that it extends.
    const stored = standalone === null ? drafts.get(draft ?? "") : null;
    const hasThem = (/** @type {DraftRecord} */ it) =>
      (it.valid === rules && standalone === null) || (it.id === draft && it.fingerprint === fingerprint);
    return [this.draft.record, this.parked?.draft, stored].find((it) => it && hasThem(it)) ?? standalone ?? rules;
  }

  /** @param {string | DraftRecord} rules */
  #draftFor(rules) {
    // The same text can mean other rules in a file's folder.
    const standsAlone = (/** @type {DraftRecord} */ it) =>
      !this.draft.isOfFile(it) || (it.id === this.draft.record.id && this.draft.standsAlone());
    const isWanted = (/** @type {DraftRecord} */ it) =>
      typeof rules === "string" ? it.text === rules && standsAlone(it) : it.id === rules.id;
    const held = [this.draft.record, this.parked?.draft].find((it) => it && isWanted(it));
    if (held) return held;
    const stored = typeof rules === "string" ? drafts.all().find(isWanted) : rules;
    // Away from its folder, a draft does not find its parents.
    if (stored?.standalone && (stored.file || stored.copyOf) && !this.draft.isOfFile(stored)) {
      return {
        ...freshDraft(stored.text === stored.valid ? stored.standalone : stored.text),
        valid: stored.standalone,
      };
    }
    // A file's draft is edited only where it can be saved.
    if (stored?.file) return freshCopy(stored, stored.text);
    return stored ?? freshDraft(String(rules));
  }

  /** @returns {Opened} */
  #opened() {
    const { record: game, ply, isPaused } = this.play;
    return { draft: this.draft.record, game, ply, isPaused, setup: this.setup.record };
  }

  /** @param {Opened} opened */
  async #show({ draft, game, ply, isPaused, setup }) {
    const left = this.setup.record;
    const compiled = draft.id === this.draft.record.id ? null : this.draft.open(draft);
    this.play.open(game, ply, isPaused);
    this.setup.open(setup);
    if (left && !this.holds(left.id)) tellWhereKept(left);
    this.changed.emit();
    await compiled;
    await this.play.settled;
  }

  /** What has been deleted since gives way to a fresh start. @param {Spot | undefined} spot @returns {Opened} */
  #found(spot) {
    const draft = typeof spot?.draft === "string" ? drafts.get(spot.draft) : spot?.draft;
    const game = typeof spot?.game === "string" ? games.get(spot.game) : spot?.game;
    return {
      draft: draft ?? this.first(),
      game: game ?? freshGame(),
      ply: game ? (spot?.ply ?? 0) : 0,
      isPaused: spot?.isPaused ?? false,
      setup: typeof spot?.setup === "string" ? setups.get(spot.setup) : (spot?.setup ?? null),
    };
  }

  #remember() {
    if (this.parked && !this.hasFile && isStored(this.draft.record)) {
      this.parked = null;
      this.changed.emit();
    }
    const parked = this.parked && { ...asSpot(this.parked), isHome: this.parked.isHome };
    /** @type {Place} */
    const place = { open: asSpot(this.#opened()), parked };
    perTab.set(this.key, place);
    lasting.set(this.key, parked?.isHome ? { open: parked, parked: null } : place);
  }
}

/** @param {Opened} opened @returns {Spot} */
function asSpot({ draft, game, ply, isPaused, setup }) {
  return { draft: idOrWhole(draft), game: idOrWhole(game), ply, isPaused, setup: setup && idOrWhole(setup) };
}

/** @template {Stamp} T @param {T} record */
function idOrWhole(record) {
  return isStored(record) ? record.id : record;
}
