// What the page keeps in the browser, in version 2 of its format. docs/page.md has the keys.

import type { Mover, Piece, Side } from "../service.js";

export type Stamp = {
  id: string;
  /** Of its last change. Version 1 kept no times: what came from it has 0 or less, which gives only an order. */
  time: number;
  /** New at each change. Empty while the record is not stored. */
  revision: string;
  /** The revision that this one was written over. */
  basis: string;
  /** The revision with which it was imported or brought from a copy, if it was. */
  arrivedAs?: string;
};

export type Draft = Stamp & {
  text: string;
  /** The last text that had no errors. The title and the fingerprint are its. */
  valid: string;
  title: string;
  fingerprint: string | null;
  /** Those rules for use elsewhere, if they extend a file. */
  standalone?: string | null;
  /** The file that it is a draft of, with the text and the stamp that were last loaded or saved. */
  file: { path: string; base: string; stamp: string } | null;
  /** For a copy of such a draft, that file's path. Its `extends` means what the file's does. */
  copyOf?: string;
  /** Earlier texts, the latest first. */
  history: Version[];
};

export type Version = { time: number; text: string; cause: "typed" | "replaced" | "disk" };

/** A game apart from its rules. */
export type Score = {
  fen: string | null;
  moves: string[];
  /** By the number of plies before them. */
  comments: Record<number, string>;
  /** The PDN that it came from, with that game's players and result. */
  source: string | null;
  players: string | null;
  result: string | null;
  /** The plies before its start, as that PDN's move numbers count them. */
  earlierPlies?: number;
  /** Why that PDN could be read no further. */
  cutShort?: string | null;
  /** Who made each move that was made in the workbench, by the number of plies before it. */
  movers?: Record<number, Mover>;
};

/** The rules that a game or a set-up is kept with. */
export type KeptRules = {
  /** Their text at its last change, and the same for use elsewhere if they extend a file. */
  rules: string;
  standalone: string | null;
  fingerprint: string | null;
  title: string;
  /** The id of the draft that they were from. */
  draft: string | null;
};

export type Game = Stamp &
  Score &
  KeptRules & {
    /** Its last moves and its outcome, for a list. */
    ending: string | null;
  };

/** Pieces by their algebraic squares, and the side to move. */
export type Arrangement = { pieces: Record<string, Piece>; side: Side };

/** A change to an arrangement. It names only the squares that change, with null for one that is emptied. */
export type Edit = { pieces: Record<string, Piece | null>; side: Side };

/** A position that is being set up, with the edits that Undo and Redo make, the next one last. */
export type Setup = Stamp & KeptRules & Arrangement & { undo: Edit[]; redo: Edit[] };

/** A draft, a game and perhaps a set-up that are open together. Each is given by its id if it is stored. */
export type Spot = {
  draft: Draft | string;
  game: Game | string;
  ply: number;
  isPaused: boolean;
  setup?: Setup | string | null;
};

/** What a tab has open. */
export type Place = {
  open: Spot;
  /** What the user has stepped away from, and whether the next visit starts there. */
  parked: (Spot & { isHome: boolean }) | null;
};

export type Options = { opponent: string; level: string; isFlipped: boolean };
