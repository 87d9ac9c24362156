// Generated from the Rust types of the server's routes. To bring it up to date, run
// `UPDATE_PAGE_TYPES=1 cargo test --lib page_types`.

export type Begun = { job: number, };

export type Browse = Record<symbol, never>;

export type Card = { rules: Array<Paragraph>,
/**
 * A rule file that extends it, to start from.
 */
worksheet: string, name: string, title: string, aliases: Array<string>, about: string, family: string,
/**
 * As a rule file gives it: `8 x 8 checkered`.
 */
board: string, };

export type Check = { rules: string,
/**
 * Whether the text is that of the workspace's file.
 */
isFile: boolean, };

export type Checked = { problems: Array<Problem>,
/**
 * Whether some tests were too slow to run.
 */
isCutShort: boolean, };

export type Compare = { rules: string, parents?: Parents,
/**
 * A bundled name; without one, the parent, or if there is none the nearest bundled variant.
 */
other: string | null, };

export type Comparison = {
/**
 * The other variant's title.
 */
other: string,
/**
 * The game that ends in the witness.
 */
game: WitnessGame | null, settings: Array<SettingDifference>, witness: Witness | null, finding: string,
/**
 * The second variant was taken as a mirror shows it.
 */
mirrored: boolean, message: string, };

/**
 * It fails if the rules have an error.
 */
export type Compile = { rules: string,
/**
 * Whether the text is that of the workspace's file.
 */
isFile: boolean, };

export type Compiled = { title: string,
/**
 * The same for all rules that play alike.
 */
fingerprint: string,
/**
 * The title of what it extends.
 */
parent: string | null,
/**
 * Each setting that differs from the parent's, with its value.
 */
changes: Array<string>,
/**
 * Settings that hold, and not by default, though the text has no line for them.
 */
inherited: Array<Inherited>,
/**
 * The same rules for use elsewhere, if these extend a file on disk.
 */
standalone: string | null, parents: Parents, };

export type Complete = { rules: string, offset: number,
/**
 * Whether the user asked for a list, and is not merely typing.
 */
isExplicit: boolean, };

export type Completion = { label: string, detail: string,
/**
 * What to insert in place of the label, with `${}` where the cursor stops.
 */
snippet: string | null, };

export type Completions = {
/**
 * The stretch that an option replaces.
 */
from: number, to: number,
/**
 * All that can go there. None if no list should open.
 */
options: Array<Completion>,
/**
 * Whether that stretch is the start of a word, by which the editor should narrow them down.
 */
isPrefix: boolean, };

export type Copies = {
/**
 * By their ids.
 */
texts: { [key in string]: string }, };

export type CopyKept = Record<symbol, never>;

export type Count = { depth: number,
/**
 * As text, since it may not fit a browser's numbers.
 */
leaves: string, seconds: number, };

export type Diagnostic = { severity: Severity, code: string, message: string, file: string | null, line: number | null, column: number | null, help: string | null, label: string | null, };

export type EngineMove = { key: string, };

/**
 * A share from 0 to 1, with its 95% confidence interval.
 */
export type Estimate = { value: number, low: number, high: number, };

export type Export = { sheet: GameState,
/**
 * The PDN that the game came from, whose tags and notes are kept.
 */
source: string | null, notes: Notes, };

export type Exported = { text: string,
/**
 * Why the last of the sheet's moves are written only in a comment.
 */
notice: string | null, };

/**
 * The bundled variants of one family that a search has found.
 */
export type Family = { name: string, meaning: string, variants: Array<string>, };

export type Figure = { style: Style, size: [number, number],
/**
 * Of each playable square.
 */
centres: { [key in string]: [number, number] }, holes: { [key in string]: [number, number] },
/**
 * The crowning squares that the rules name, each with the sides whose men it crowns.
 */
crowning: { [key in string]: Array<Side> },
/**
 * Those between points.
 */
lines: Array<[[number, number], [number, number]]>,
/**
 * The columns' letters, then the rows' numbers.
 */
labels: Array<Label>, };

export type Found = { families: Array<Family>, };

export type Gallery = { cards: Array<Card>,
/**
 * The engine's.
 */
levels: number, };

export type Help = {
/**
 * One line on the word at the cursor, or else on its setting. Code is in backticks.
 */
text: string | null, };

export type Histogram = { plies_per_bin: number, games: Array<number>, };

export type Hover = { rules: string, offset: number, };

export type Illustrate = Record<symbol, never>;

/**
 * A game whose tags name a variant brings those rules with it. Any other is read under the draft
 * if it is legal there, and otherwise under the variant that its file is judged to be of.
 */
export type Import = { rules: string, parents?: Parents,
/**
 * As they are in the file, whose encoding the reader works out.
 */
bytes: Array<number>,
/**
 * From 1.
 */
game: number, };

/**
 * An error in one game is part of this reply, so that the others can still be asked for.
 */
export type Imported = {
/**
 * How many the file holds.
 */
games: number, players: string | null, result: string | null,
/**
 * As far as it is legal. `None` if not even its start is.
 */
game: ImportedGame | null, error: Diagnostic | null, };

export type ImportedGame = {
/**
 * Its own rules, if they are not the draft's.
 */
rules: string | null,
/**
 * How its rules were chosen, if no tag names them.
 */
guess: string | null, fen: string | null, moves: Array<string>,
/**
 * The plies before its start, as its move numbers count them.
 */
earlierPlies: number,
/**
 * By the number of plies before them.
 */
comments: { [key in number]: string }, source: string, };

export type Inherited = { setting: string, value: string,
/**
 * The file that states it.
 */
from: string, };

export type Judge = { sheet: GameState, text: string, };

/**
 * One of the two is there.
 */
export type Judgement = { key: string | null, refusal: Problem | null, };

/**
 * This asks to replace the copy of one browser's storage.
 */
export type KeepCopy = {
/**
 * The id that the page has given its storage.
 */
id: string,
/**
 * With none, the copy is deleted.
 */
text: string | null, };

export type Label = { text: string, at: [number, number], };

export type Measure = {
/**
 * Every task starts from the position on its board.
 */
sheet: GameState, task: Task, };

/**
 * What a job has found so far.
 */
export type Measures = {
/**
 * How much of the work is done, from 0 to 1.
 */
share: number, counts: Array<Count>, summary: Summary | null,
/**
 * The sentences of a judgement.
 */
verdict: Array<string>, solution: Solution | null, review: Review | null, hasEnded: boolean,
/**
 * Why it ended early.
 */
error: string | null, };

export type Move = {
/**
 * In the variant's notation. The other fields name squares algebraically.
 */
text: string, from: string, to: string, path: Array<string>, captured: Array<string>, crowns: boolean,
/**
 * The position after it.
 */
fen: string, };

/**
 * This is who made a move.
 */
export type Mover = "human" | "engine";

/**
 * These make the tags and comments of a game that has no PDN of its own.
 */
export type Notes = {
/**
 * As an import gives them: `Ann (White) v Bob (Black)`.
 */
players: string | null,
/**
 * Who made each move that was made in the workbench, by the number of plies before it.
 */
movers: { [key in number]: Mover },
/**
 * By the number of plies before them.
 */
comments: { [key in number]: string }, result: string | null,
/**
 * Why the record that it came from could be read no further.
 */
cutShort: string | null, };

export type NumberedMove = { text: string, number: string, };

export type Open = Record<symbol, never>;

export type OpenFile = { name: string, path: string, text: string,
/**
 * It changes when the file's bytes do.
 */
stamp: string, };

/**
 * This asks for the copies of all storages but the page's own.
 */
export type OtherCopies = { id: string, };

/**
 * One topic of a variant's rules, in plain words.
 */
export type Paragraph = { heading: string, text: string, };

/**
 * These are a draft's parent files as they were when it was compiled. Most drafts have none.
 */
export type Parents = {
/**
 * The path of the draft, from which its `extends` starts.
 */
child: string | null,
/**
 * Each file's text, by its path.
 */
texts: { [key in string]: string }, };

export type Pictures = {
/**
 * The start of each bundled variant as SVG, by its name.
 */
starts: { [key in string]: string }, };

export type Piece = { side: Side, isKing: boolean,
/**
 * The rest of its column, from the top down.
 */
under?: Array<Piece>, };

/**
 * A diagnostic, with its place in the draft.
 */
export type Problem = {
/**
 * The stretch of the draft to mark, in UTF-16 units. For a line of a parent, that is the
 * `extends`.
 */
span: [number, number] | null,
/**
 * The line of a parent that it is really about.
 */
inherited: string | null, severity: Severity, code: string, message: string, file: string | null, line: number | null, column: number | null, help: string | null, label: string | null, };

export type Review = { conclusion: string,
/**
 * From the first.
 */
moves: Array<ScoredMove>, };

/**
 * Scores are White's.
 */
export type ScoredMove = { number: string, played: Move,
/**
 * In hundredths of a man.
 */
score: number, scoreText: string, error: Mistake | null, };

/**
 * One way to make a move.
 */
export type PickableRoute = { key: string, text: string, from: string,
/**
 * For each step, the squares that it may land on.
 */
steps: Array<Array<string>>, captured: Array<string>, };

export type Save = {
/**
 * The file that the page means. The server may have been started again since, on another.
 */
path: string, rules: string, stamp: string, };

export type Saved = { stamp: string, notice: string | null, };

export type Search = {
/**
 * Each word must start one of a variant's names, its family, its size or its settings' words.
 */
words: string, };

export type SettingDifference = { setting: string, a: string, b: string, };

export type Severity = "error" | "warning";

/**
 * A game as a client keeps it. The rules may have changed since its moves were made.
 */
export type GameState = { rules: string, parents?: Parents, fen: string | null, moves: Array<string>,
/**
 * The plies before its start, as its move numbers count them.
 */
earlierPlies?: number,
/**
 * How many of the moves are on the board.
 */
ply: number, };

export type Side = "white" | "black";

export type Mistake = {
/**
 * `?!`, `?` or `??`.
 */
sign: string,
/**
 * Such as `a blunder`.
 */
name: string, better: Move, betterScore: string,
/**
 * It starts with the better move.
 */
line: Array<string>, };

export type Solution = { verdict: string, remarks: Array<string>,
/**
 * A win played out, or one move that cannot lose.
 */
line: Array<SolvedMove>,
/**
 * Each value, with the moves that have it.
 */
moves: Array<[string, Array<string>]>, };

export type SolvedMove = { key: string,
/**
 * The verdict on the position after it.
 */
verdict: string,
/**
 * In the variant's notation. The other fields name squares algebraically.
 */
text: string, from: string, to: string, path: Array<string>, captured: Array<string>, crowns: boolean,
/**
 * The position after it.
 */
fen: string, };

/**
 * What the server was started with, as it is now.
 */
export type Start = { file: OpenFile | null,
/**
 * It changes when any of the file's parents does.
 */
parentsStamp: string, bundled: string | null, };

export type Style = "checkered" | "plain" | "points" | "hexagons";

export type Summary = { variant: string, games: number, white: number, black: number, draws: number, unfinished: number,
/**
 * The games that are no repeat of an earlier one.
 */
distinct: number, mean_plies: number, branching: number, first_player_score: Estimate | null, draw_rate: Estimate | null, endings: { [key in string]: number }, histogram: Histogram,
/**
 * Why the figures may mislead.
 */
warnings: Array<Diagnostic>, };

export type Task = { "kind": "perft", depth: number, } | { "kind": "selfplay", depth: number, games: number, } | { "kind": "judge", seconds: number, } | { "kind": "judge-to-depth", depth: number, } | { "kind": "solve", seconds: number, } | { "kind": "analyse",
/**
 * As its record has it, such as `1-0`.
 */
result: string | null, };

export type Think = { sheet: GameState, level: number, };

export type Variant = { title: string, about: string, figure: Figure, isNumeric: boolean, hasStacks: boolean, first: Side, hasParent: boolean,
/**
 * The sides that can have a king on the board while the game goes on.
 */
sidesWithKings: Array<Side>,
/**
 * Each playable square, with its name in the variant's notation.
 */
squares: { [key in string]: string }, rules: Array<Paragraph>, };

export type View = { variant: Variant,
/**
 * The game's moves, as far as the rules allow them.
 */
line: Array<NumberedMove>,
/**
 * Why they go no further.
 */
notice: string | null,
/**
 * Whether that is a limit of the workbench, and not the rules.
 */
isAtLimit: boolean, ply: number,
/**
 * In the variant's notation.
 */
fen: string,
/**
 * The same FEN as a move gives it.
 */
position: string, startFen: string, side: Side, pieces: { [key in string]: Piece }, last: Move | null, routes: Array<PickableRoute>, outcome: string | null, };

export type Watch = { job: number, cancel: boolean, };

export type Witness = { fen: string,
/**
 * The position as the second variant has it.
 */
fen_b: string, start: string, line: Array<string>, only_a: Array<Move>, only_b: Array<Move>, };

/**
 * This is the way to a witness, as a client keeps a game.
 */
export type WitnessGame = {
/**
 * It is `None` for the draft's own start.
 */
fen: string | null, moves: Array<string>, };

/** Each route's request, then its reply. */
export type Api = {
  "gallery": [Browse, Gallery];
  "search": [Search, Found];
  "pictures": [Illustrate, Pictures];
  "compile": [Compile, Compiled];
  "check": [Check, Checked];
  "compare": [Compare, Comparison];
  "complete": [Complete, Completions];
  "hover": [Hover, Help];
  "view": [GameState, View];
  "judge": [Judge, Judgement];
  "think": [Think, EngineMove];
  "import": [Import, Imported];
  "export": [Export, Exported];
  "start": [Open, Start];
  "save": [Save, Saved];
  "keep-copy": [KeepCopy, CopyKept];
  "other-copies": [OtherCopies, Copies];
  "begin-job": [Measure, Begun];
  "watch-job": [Watch, Measures];
};
