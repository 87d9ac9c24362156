// Generated from the Rust types of the server's routes. To bring it up to date, run
// `UPDATE_PAGE_TYPES=1 cargo test --lib page_types`.

/**
 * An aim is what the candidates are ranked by. It is read from, and displays as, `fewer-draws`,
 * `balance` or `skill`.
 */
export type Aim = "fewer-draws" | "balance" | "skill";

export type AnalysisView = { conclusion: string, moves: Array<ScoredMove>, graph: ScoreGraph, };

export type Begun = { job: number, };

export type Browse = Record<symbol, never>;

export type Candidate = {
/**
 * Holds the value of each setting that was varied, by its name.
 */
settings: { [key in string]: string }, games: number, first_player_score: Estimate | null, draw_rate: Estimate | null, skill: Estimate | null, unfinished: number, distinct: number, mean_plies: number, merit: number, reference: boolean, dropped: boolean, unfair: boolean,
/**
 * Names the figures that differ from the reference's beyond chance.
 */
beyond_chance: Array<string>,
/**
 * Holds the settings of each other combination that plays as this does.
 */
alike: Array<{ [key in string]: string }>, };

export type CandidateView = { figures: Candidate, label: string,
/**
 * Holds its rules as a file that stands alone.
 */
rules: string, };

export type Card = { rules: Array<Paragraph>,
/**
 * The worksheet is a rule file that extends it, to start from.
 */
worksheet: string, name: string, title: string, aliases: Array<string>, about: string, family: string,
/**
 * The board is as a rule file gives it: `8 x 8 checkered`.
 */
board: string, };

export type Check = { rules: string,
/**
 * Says whether the text is that of the workspace's file.
 */
isFile: boolean, };

export type Checked = { problems: Array<Problem>,
/**
 * Says whether some tests were too slow to run.
 */
isCutShort: boolean, };

export type Compare = { rules: string, parents?: Parents,
/**
 * Names a bundled variant. The default is the parent, or else the nearest bundled variant.
 */
other: string | null, };

export type Comparison = {
/**
 * Gives the other variant's title.
 */
other: string,
/**
 * This game ends in the witness.
 */
game: WitnessGame | null, settings: Array<SettingDifference>, witness: Witness | null, finding: string,
/**
 * The second variant was taken as a mirror shows it.
 */
mirrored: boolean, message: string, };

/**
 * Compiles a draft. It fails if the rules have an error.
 */
export type Compile = { rules: string,
/**
 * Says whether the text is that of the workspace's file.
 */
isFile: boolean, };

export type Compiled = { title: string,
/**
 * The fingerprint is the same for all rules that play alike.
 */
fingerprint: string,
/**
 * Gives the title of the variant that the draft extends.
 */
parent: string | null,
/**
 * Lists each setting that differs from the parent's, with its value.
 */
changes: Array<string>,
/**
 * Lists the settings that hold, and not by default, though the text has no line for them.
 */
inherited: Array<Inherited>,
/**
 * Gives the same rules for use elsewhere, if these extend a file on disk.
 */
standalone: string | null, parents: Parents, };

export type Complete = { rules: string, offset: number,
/**
 * Says whether the user asked for a list, and is not merely typing.
 */
isExplicit: boolean, };

export type Completion = { label: string, detail: string,
/**
 * A snippet is inserted instead of the label, with `${}` where the cursor stops.
 */
snippet: string | null, };

export type Completions = {
/**
 * An option replaces the text between `from` and `to`.
 */
from: number, to: number,
/**
 * Lists all that can go there, or nothing if no list should open.
 */
options: Array<Completion>,
/**
 * Says whether that text is the start of a word, by which the editor should narrow the
 * options.
 */
isPrefix: boolean, };

export type Copies = {
/**
 * The texts are keyed by their storages' ids.
 */
texts: { [key in string]: string }, };

export type CopyKept = Record<symbol, never>;

export type DepthCount = { depth: number,
/**
 * The count is text, since it may not fit a browser's numbers.
 */
leaves: string, seconds: number, };

export type Diagnostic = { severity: Severity, code: string, message: string, file: string | null, line: number | null, column: number | null, help: string | null, label: string | null, };

export type EngineMove = { key: string, };

/**
 * An estimate is a share from 0 to 1, with its 95% confidence interval.
 */
export type Estimate = { value: number, low: number, high: number, };

export type ExplorationView = {
/**
 * The best comes first.
 */
candidates: Array<CandidateView>, sentences: Array<string>,
/**
 * Each row has a change, and what it does to the first player's score and to the draws.
 */
effects: Array<[string, string, string]>, method: string,
/**
 * The chart is an SVG picture of balance against draws.
 */
chart: string, };

export type ExploreTask = {
/**
 * Each is a setting with its values, as in `king.landing=anywhere,behind`.
 */
vary: Array<string>, aim: Aim, seconds: number,
/**
 * With a number of games, the seconds do not count.
 */
games: number | null, seed: number, };

export type Export = { state: GameState,
/**
 * The source is the PDN that the game came from, whose tags and notes are kept.
 */
source: string | null, notes: Notes, };

export type Exported = { text: string,
/**
 * Says why the last of the game's moves are written only in a comment.
 */
notice: string | null, };

/**
 * A family holds those of its bundled variants that a search has found.
 */
export type Family = { name: string, meaning: string, variants: Array<string>, };

export type Figure = { style: Style, size: [number, number],
/**
 * Holds the distances from one column to the next, and from one row to the next.
 */
pitch: [number, number],
/**
 * Each playable square has its centre here.
 */
centres: { [key in string]: [number, number] }, holes: { [key in string]: [number, number] },
/**
 * Each crowning square that the rules name has the sides whose men it crowns.
 */
crowning: { [key in string]: Array<Side> },
/**
 * Each square of a `reach` has the sides that win on it.
 */
goals: { [key in string]: Array<Side> },
/**
 * Each line of a board of points is a path of straight pieces.
 */
lines: Array<Array<[number, number]>>,
/**
 * The labels are the columns' letters, then the rows' numbers.
 */
labels: Array<Label>, };

export type Found = { families: Array<Family>, };

export type Gallery = { cards: Array<Card>,
/**
 * The engine has this many levels.
 */
levels: number, };

/**
 * A game state is a game as a client keeps it. The rules may have changed since it was played.
 */
export type GameState = { rules: string, parents?: Parents, fen: string | null, moves: Array<string>,
/**
 * Its move numbers count this many plies before its start.
 */
earlierPlies?: number,
/**
 * This many of the moves are on the board.
 */
ply: number, };

/**
 * Counts the men that each side has in hand.
 */
export type Hands = { white: number, black: number, };

export type Help = {
/**
 * Gives one line on the word at the cursor, or else on its setting. Code is in backticks.
 */
text: string | null, };

export type Histogram = { plies_per_bin: number, games: Array<number>, };

export type Hover = { rules: string, offset: number, };

export type Illustrate = Record<symbol, never>;

/**
 * An import reads one game, under the variant that its tags name. Any other is read under the
 * draft if it is legal there, and otherwise under the variant that its file is guessed to be of.
 */
export type Import = { rules: string, parents?: Parents,
/**
 * The bytes are as the file has them, and the reader works out their encoding.
 */
bytes: Array<number>,
/**
 * Games are numbered from 1.
 */
game: number, };

/**
 * An error in one game is part of this reply, so that the others can still be asked for.
 */
export type Imported = {
/**
 * The file holds this many games.
 */
games: number, players: string | null, result: string | null,
/**
 * The game goes as far as it is legal. It is `None` if not even its start is.
 */
game: ImportedGame | null, error: Diagnostic | null, };

export type ImportedGame = {
/**
 * The game has these rules of its own, if they are not the draft's.
 */
rules: string | null,
/**
 * The guess says how its rules were chosen, if no tag names them.
 */
guess: string | null, fen: string | null, moves: Array<string>,
/**
 * Its move numbers count this many plies before its start.
 */
earlierPlies: number,
/**
 * Comments are keyed by the number of plies before them.
 */
comments: { [key in number]: string }, source: string, };

export type Inherited = { setting: string, value: string,
/**
 * Names the file that states it.
 */
from: string, };

/**
 * `KeepCopy` asks to replace the copy of one browser's storage.
 */
export type KeepCopy = {
/**
 * The page has given its storage this id.
 */
id: string,
/**
 * A request with no text deletes the copy.
 */
text: string | null, };

export type Label = { text: string, at: [number, number], };

export type LineMove = { key: string,
/**
 * Gives the value of the position after this move, in a sentence.
 */
verdict: string,
/**
 * The text is in the variant's notation. The other fields name squares algebraically.
 */
text: string,
/**
 * A placing has no start, and a huff that is the whole move has no start and no end.
 */
from: string | null, to: string | null, path: Array<string>, captured: Array<string>, huffed?: string, bonus?: string, crowns: boolean,
/**
 * The FEN is of the position after the move.
 */
fen: string, };

export type Measure = {
/**
 * A task that is not about the rules alone starts from the position on its board.
 */
state: GameState, task: Task, };

/**
 * The measures are what a job has found so far.
 */
export type Measures = {
/**
 * Says how much of the work is done, from 0 to 1.
 */
share: number, counts: Array<DepthCount>, summary: Summary | null,
/**
 * The verdict is the sentences of a judgement.
 */
verdict: Array<string>, solution: SolutionView | null,
/**
 * The page stores this under the key `review`.
 */
review: AnalysisView | null, exploration: ExplorationView | null, puzzles: PuzzlesView | null, problem: ProblemView | null, ruleSheet: SheetView | null, hasEnded: boolean,
/**
 * The error says why it ended early.
 */
fault: string | null, };

export type Mistake = {
/**
 * The sign is `?!`, `?` or `??`.
 */
sign: string,
/**
 * The name has its article, as in `a blunder`.
 */
name: string, better: Move, betterScore: string,
/**
 * The line starts with the better move.
 */
line: Array<string>, };

export type Move = {
/**
 * The text is in the variant's notation. The other fields name squares algebraically.
 */
text: string,
/**
 * A placing has no start, and a huff that is the whole move has no start and no end.
 */
from: string | null, to: string | null, path: Array<string>, captured: Array<string>, huffed?: string, bonus?: string, crowns: boolean,
/**
 * The FEN is of the position after the move.
 */
fen: string, };

/**
 * A mover is who made a move.
 */
export type Mover = "human" | "engine";

/**
 * A named kind is one that a `piece` block adds, as one side has it.
 */
export type NamedKind = { side: Side, name: string, letter: string,
/**
 * The outline is an SVG path around the origin, within 24 units each way.
 */
outline: string, };

/**
 * Notes make the tags and comments of a game that has no PDN of its own.
 */
export type Notes = {
/**
 * The players are as an import gives them: `Ann (White) v Bob (Black)`.
 */
players: string | null,
/**
 * Each move that was made in the workbench has its mover, by the number of plies before it.
 */
movers: { [key in number]: Mover },
/**
 * By the number of plies before them.
 */
comments: { [key in number]: string }, result: string | null,
/**
 * Says why the record that it came from could be read no further.
 */
cutShort: string | null, };

export type NumberedMove = { text: string, number: string, };

export type Open = Record<symbol, never>;

export type OpenFile = { name: string, path: string, text: string,
/**
 * The stamp changes when the file's bytes do.
 */
stamp: string, };

/**
 * `OtherCopies` asks for the copies of all storages but the page's own.
 */
export type OtherCopies = { id: string, };

export type Paper = {
/**
 * There is a sheet only while the cursor is in the `lines` of a drawn board.
 */
sheet: Sheet | null, };

/**
 * A paragraph gives one topic of a variant's rules, in plain words.
 */
export type Paragraph = { heading: string, text: string, };

/**
 * Parents are a draft's parent files as they were when it was compiled. Most drafts have none.
 */
export type Parents = {
/**
 * The child is the path of the draft, from which its `extends` starts.
 */
child: string | null,
/**
 * Holds each file's text, by its path.
 */
texts: { [key in string]: string }, };

/**
 * A pickable route is one way to make a move.
 */
export type PickableRoute = { key: string, text: string,
/**
 * A placing has no start. Nor has a huff that is the whole move, which has no steps either.
 */
from: string | null,
/**
 * Lists, for each step, the squares that it may land on.
 */
steps: Array<Array<string>>,
/**
 * Lists, for each step of a capture, the pieces that it takes.
 */
victims: Array<Array<string>>, huffed: string | null, bonus: string | null,
/**
 * Says whether it neglects a capture, and so risks a huff.
 */
isOffence: boolean, };

export type Pictures = {
/**
 * Holds the start of each bundled variant as SVG, by its name.
 */
starts: { [key in string]: string }, };

export type Piece = { side: Side, isKing: boolean,
/**
 * A piece of a named kind has that name.
 */
kind?: string,
/**
 * Lists the rest of its column, from the top down.
 */
under?: Array<Piece>, };

/**
 * A problem is a diagnostic with its span in the draft.
 */
export type Problem = {
/**
 * Gives the span of the draft to mark, in UTF-16 units. For a line of a parent, that is the
 * `extends`.
 */
span: [number, number] | null,
/**
 * Quotes the line of a parent that the problem is really about.
 */
inherited: string | null, severity: Severity, code: string, message: string, file: string | null, line: number | null, column: number | null, help: string | null, label: string | null, };

export type ProblemView = {
/**
 * Says whether it is sound, and gives its solution.
 */
verdict: string, findings: Array<string>,
/**
 * The picture is the position, in SVG.
 */
picture: string, };

export type Puzzle = { fen: string, line: Array<string>, depth: number, grade: string, score: number, checked_to: number, sacrificed: number, starts_quietly: boolean, source: string | null, };

export type PuzzleView = { puzzle: Puzzle,
/**
 * Holds the solution, as a client keeps a game's moves.
 */
moves: Array<string>,
/**
 * The picture is the position, in SVG.
 */
picture: string, };

export type PuzzlesTask = { count: number,
/**
 * Says whether to look through the game on the board, in place of games that the engine plays.
 */
isFromGame: boolean,
/**
 * Names a setting that each solution must need.
 */
showing: string | null, seed: number, };

export type PuzzlesView = { puzzles: Array<PuzzleView>, pdn: string,
/**
 * Each solution fails under this line of rules.
 */
without: string | null, };

export type Save = {
/**
 * The page means this file. The server may have been started again since, on another.
 */
path: string, rules: string, stamp: string, };

export type Saved = { stamp: string, notice: string | null, };

/**
 * A graph says where the page draws the scores, from the left and from the top.
 */
export type ScoreGraph = { width: number, height: number,
/**
 * A level game is drawn at this height.
 */
level: number,
/**
 * Neighbouring points are this far apart.
 */
pitch: number,
/**
 * Each position has a point. The start has no score of its own, and takes the first move's.
 */
points: Array<[number, number]>, };

/**
 * A scored move is one move of an analysis. Scores are White's.
 */
export type ScoredMove = { number: string, played: Move, scoreText: string, error: Mistake | null, };

export type Search = {
/**
 * Each word must start one of a variant's names, its family, its size or its settings' words.
 */
words: string, };

export type SettingDifference = { setting: string, a: string, b: string, };

export type Severity = "error" | "warning";

/**
 * A sheet is the paper with as much as can be drawn on it so far. Its squares are 1 wide.
 */
export type Sheet = { size: [number, number],
/**
 * Every square of the paper has its centre here, whether or not it is a point.
 */
centres: { [key in string]: [number, number] },
/**
 * Names the points. There are none while the lines have an error.
 */
points: Array<string>, paths: Array<SheetPath>, };

/**
 * A path is one line as it is written, in straight pieces.
 */
export type SheetPath = { bends: Array<[number, number]>,
/**
 * Says whether it comes from the item at the cursor.
 */
isCurrent: boolean, };

export type SheetTask = { puzzles: number, hasBoard: boolean, isBlackAndWhite: boolean, seed: number, };

export type SheetView = { title: string, html: string, puzzles: number, };

export type Side = "white" | "black";

export type Sketch = { rules: string,
/**
 * Says whether the text is that of the workspace's file.
 */
isFile: boolean,
/**
 * The cursor is at this offset, in UTF-16 units.
 */
offset: number, };

export type SolutionView = { verdict: string, remarks: Array<string>,
/**
 * The line is a win played out, or one move that cannot lose.
 */
line: Array<LineMove>,
/**
 * Lists each value, with the moves that have it.
 */
moves: Array<[string, Array<string>]>, };

/**
 * `Start` describes what the server was started with, as it is now.
 */
export type Start = { file: OpenFile | null,
/**
 * This stamp changes when any of the file's parents does.
 */
parentsStamp: string, bundled: string | null, };

export type Style = "checkered" | "plain" | "points" | "hexagons";

export type Summary = { variant: string, games: number, white: number, black: number, draws: number, unfinished: number,
/**
 * This many games are no repeat of an earlier one.
 */
distinct: number, mean_plies: number, branching: number, first_player_score: Estimate | null, draw_rate: Estimate | null, endings: { [key in string]: number }, histogram: Histogram,
/**
 * The warnings say why the figures may mislead.
 */
warnings: Array<Diagnostic>, };

export type Task = { "kind": "perft", depth: number, } | { "kind": "selfplay", depth: number, games: number, } | { "kind": "judge", seconds: number, } | { "kind": "judge-to-depth", depth: number, } | { "kind": "solve", seconds: number, } | { "kind": "analyse",
/**
 * The result is as its record has it, such as `1-0`.
 */
result: string | null, } | { "kind": "explore" } & ExploreTask | { "kind": "puzzles" } & PuzzlesTask | { "kind": "problem" } | { "kind": "sheet" } & SheetTask;

export type Think = { state: GameState, level: number, };

export type Variant = { title: string, about: string, figure: Figure, isNumeric: boolean, hasStacks: boolean,
/**
 * These sides start with men in hand.
 */
sidesWithHands: Array<Side>,
/**
 * Says whether a piece captures by approach or withdrawal.
 */
takesBySteps: boolean, first: Side, hasParent: boolean,
/**
 * These sides can have a king on the board while the game goes on.
 */
sidesWithKings: Array<Side>, namedKinds: Array<NamedKind>,
/**
 * Each playable square has its name in the variant's notation.
 */
squares: { [key in string]: string }, rules: Array<Paragraph>, };

export type View = { variant: Variant,
/**
 * The line is the game's moves, as far as the rules allow them.
 */
line: Array<NumberedMove>,
/**
 * The notice says why they go no further.
 */
notice: string | null,
/**
 * Says whether that is a limit of the workbench, and not the rules.
 */
isAtLimit: boolean, ply: number,
/**
 * The FEN is in the variant's notation.
 */
fen: string,
/**
 * Gives the same FEN as a move gives it.
 */
position: string, startFen: string, side: Side, pieces: { [key in string]: Piece }, hands: Hands,
/**
 * The side to move may huff one of these.
 */
offenders: Array<string>, last: Move | null, routes: Array<PickableRoute>, outcome: string | null, };

export type Watch = { job: number, cancel: boolean, };

/**
 * The reply has a legal move's key, or else the reason that the move is refused.
 */
export type WhyReply = { key: string | null, refusal: Problem | null, };

export type WhyRequest = { state: GameState, text: string, };

export type Witness = { fen: string,
/**
 * Gives the position as the second variant has it.
 */
fen_b: string, start: string, line: Array<string>, only_a: Array<Move>, only_b: Array<Move>, };

/**
 * A witness game is the way to a witness, as a client keeps a game.
 */
export type WitnessGame = {
/**
 * The FEN is `None` for the draft's own start.
 */
fen: string | null, moves: Array<string>, };

/** Each route's request, then its reply. */
export type Api = {
  "gallery": [Browse, Gallery];
  "search": [Search, Found];
  "pictures": [Illustrate, Pictures];
  "compile": [Compile, Compiled];
  "check": [Check, Checked];
  "paper": [Sketch, Paper];
  "compare": [Compare, Comparison];
  "complete": [Complete, Completions];
  "hover": [Hover, Help];
  "view": [GameState, View];
  "why": [WhyRequest, WhyReply];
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
