// What the page keeps in the browser.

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
