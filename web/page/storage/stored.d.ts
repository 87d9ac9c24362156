// Describes what the page keeps in the browser, in version 2 of its format. docs/page.md has the keys.

import type { Hands, Mover, Piece, Side } from "../service.js";

export type Stamp = {
  id: string;
  /**
   * The time is of its last change. Version 1 kept none: what came from it has 0 or less, which gives only an order.
   */
  time: number;
  /** The revision is new at each change, and empty while the record is not stored. */
  revision: string;
  /** The basis is the revision that this one was written over. */
  basis: string;
  /** It had this revision when it was imported or brought from a copy, if it was. */
  arrivedAs?: string;
};

export type Draft = Stamp & {
  text: string;
  /** This text is the last that had no errors. The title and the fingerprint are its. */
  valid: string;
  title: string;
  fingerprint: string | null;
  /** Holds those rules for use elsewhere, if they extend a file. */
  standalone?: string | null;
  /** It is a draft of this file, whose text and stamp are as they were last loaded or saved. */
  file: { path: string; base: string; stamp: string } | null;
  /** A copy of such a draft has that file's path. Its `extends` means what the file's does. */
  copyOf?: string;
  /** The history holds earlier texts, the latest first. */
  history: Version[];
};

export type Version = { time: number; text: string; cause: "typed" | "replaced" | "disk" };

/** A score is a game apart from its rules. */
export type Score = {
  fen: string | null;
  moves: string[];
  /** Comments are keyed by the number of plies before them. */
  comments: Record<number, string>;
  /** The source is the PDN that it came from, with that game's players and result. */
  source: string | null;
  players: string | null;
  result: string | null;
  /** That PDN's move numbers count this many plies before its start. */
  earlierPlies?: number;
  /** Says why that PDN could be read no further. */
  cutShort?: string | null;
  /** Each move that was made in the workbench has its mover, by the number of plies before it. */
  movers?: Record<number, Mover>;
};

/** A game or a set-up is kept with these rules. */
export type KeptRules = {
  /** Holds their text at its last change, and the same for use elsewhere if they extend a file. */
  rules: string;
  standalone: string | null;
  fingerprint: string | null;
  title: string;
  /** They came from the draft with this id. */
  draft: string | null;
};

export type Game = Stamp &
  Score &
  KeptRules & {
    /** The ending is its last moves and its outcome, for a list. */
    ending: string | null;
  };

/** An arrangement has pieces by their algebraic squares, and the side to move. With no `hands`, both are empty. */
export type Arrangement = { pieces: Record<string, Piece>; side: Side; hands?: Hands };

/** An edit changes an arrangement. It names only the squares that change, with null for one that is emptied. */
export type Edit = { pieces: Record<string, Piece | null>; side: Side; hands?: Hands };

/** A set-up is a position being arranged, with the edits that Undo and Redo make, the next one last. */
export type Setup = Stamp & KeptRules & Arrangement & { undo: Edit[]; redo: Edit[] };

/** A spot is a draft, a game and perhaps a set-up that are open together. Each is given by its id if it is stored. */
export type Spot = {
  draft: Draft | string;
  game: Game | string;
  ply: number;
  isPaused: boolean;
  setup?: Setup | string | null;
};

/** A place is what a tab has open. */
export type Place = {
  open: Spot;
  /** Holds what the user has stepped away from, and whether the next visit starts there. */
  parked: (Spot & { isHome: boolean }) | null;
};

export type Options = { opponent: string; level: string; isFlipped: boolean };
