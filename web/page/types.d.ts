// What the server's private routes send and take.

export type Side = "white" | "black";
export type Piece = { side: Side; isKing: boolean };
export type Pieces = Record<string, Piece>;
export type Paragraphs = [heading: string, text: string][];

export type Problem = {
  severity: "error" | "warning";
  code: string;
  message: string;
  help: string | null;
  label: string | null;
  file: string | null;
  line: number | null;
  /** The stretch of the draft to mark. */
  span: [number, number] | null;
  /** The line of a parent that it is really about. */
  inherited: string | null;
};

export type Setting = { name: string; help: string; form: string; example: string; words: [string, string][] };
/** By block; the top level is under "". */
export type Vocabulary = Record<string, Setting[]>;
export type Card = {
  name: string;
  title: string;
  aliases: string[];
  about: string;
  rules: Paragraphs;
  worksheet: string;
};

export type Start = {
  file: { name: string; path: string; text: string; stamp: string } | null;
  bundled: string | null;
  gallery: Card[];
  vocabulary: Vocabulary;
  levels: number;
};

export type Variant = {
  title: string;
  about: string;
  width: number;
  height: number;
  isPlain: boolean;
  isNumeric: boolean;
  first: Side;
  hasParent: boolean;
  /** Each playable square, with its name in the variant's notation. */
  squares: Record<string, string>;
  rules: Paragraphs;
};

export type Move = { text: string; from: string; to: string; path: string[]; captured: string[]; crowns: boolean };
/** One way to make a move. Each step lists the squares that it may land on. */
export type Route = { key: string; text: string; from: string; steps: string[][]; captured: string[] };

export type View = {
  variant: Variant;
  /** The game's moves, as far as the rules allow them; `notice` says why they go no further. */
  line: { text: string; number: string }[];
  notice: string | null;
  ply: number;
  fen: string;
  startFen: string;
  side: Side;
  pieces: Pieces;
  last: Move | null;
  routes: Route[];
  outcome: string | null;
};

export type Game = {
  fen: string | null;
  moves: string[];
  ply: number;
  /** By the number of plies before them. */
  comments: Record<number, string>;
  /** The PDN that it came from. */
  source: string | null;
  /** The engine waits until a person moves. */
  isPaused: boolean;
  /** A witness or an import that nobody has moved in. It can be had again, so it is not kept. */
  isBorrowed: boolean;
};

export type EarlierGame = { game: Game; rules: string; title: string };
export type Sheet = { rules: string; fen: string | null; moves: string[]; ply: number };
export type Estimate = { value: number; low: number; high: number } | null;
export type Count = { depth: number; leaves: string; seconds: number };

export type Summary = {
  variant: string;
  games: number;
  white: number;
  black: number;
  draws: number;
  unfinished: number;
  mean_plies: number;
  branching: number;
  first_player_score: Estimate;
  draw_rate: Estimate;
  endings: Record<string, number>;
  histogram: { plies_per_bin: number; games: number[] };
};

export type Comparison = {
  other: string;
  message: string;
  settings: { setting: string; a: string; b: string }[];
  witness: { start: string; line: string[]; keys: string[]; only_a: Move[]; only_b: Move[] } | null;
};

export type Imported = Pick<Game, "fen" | "moves" | "comments" | "source"> & {
  games: number;
  rules: string | null;
  error: string | null;
};

/** Each route's request, then its answer. */
export type Api = {
  start: [Record<string, never>, Start];
  check: [{ rules: string }, { problems: Problem[]; isCutShort: boolean }];
  save: [{ rules: string; stamp: string }, { stamp: string; notice: string | null }];
  compare: [{ rules: string; other: string | null }, Comparison];
  view: [Sheet, View];
  judge: [{ sheet: Sheet; text: string }, { key?: string; refusal?: Problem }];
  think: [{ sheet: Sheet; level: number }, { key: string }];
  import: [{ rules: string; bytes: number[]; game: number }, Imported];
  export: [{ sheet: Sheet; players: string[]; source: string | null }, { text: string; notice: string | null }];
  "begin-job": [{ sheet: Sheet; depth: number; games: number | null }, { job: number }];
  "watch-job": [
    { job: number; cancel: boolean },
    { share: number; rows: (Count | Summary)[]; hasEnded: boolean; fault: string | null },
  ];
};
