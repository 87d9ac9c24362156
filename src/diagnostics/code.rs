//! Defines the stable names of diagnostics. Programs match on these, so none is ever renamed or
//! reused.

use std::fmt;

macro_rules! codes {
    ($($variant:ident = $name:literal: $meaning:literal,)*) => {
        /// A code names the kind of a [`Diagnostic`](crate::Diagnostic). It displays as its name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = $meaning] $variant,)*
        }

        impl Code {
            /// Pairs every code with its meaning, so that a test can check the manual.
            #[cfg(test)]
            pub(crate) const ALL: &[(&str, &str)] = &[$(($name, $meaning),)*];

            /// Returns its stable name, such as `unknown-value`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

codes! {
    Unreadable = "unreadable": "a file is missing, is a folder, or cannot be read",
    Unwritable = "unwritable": "a file cannot be written, or would be overwritten",
    ChangedOnDisk = "changed-on-disk": "a save would overwrite a change made by something else",
    EncodingGuessed = "encoding-guessed":
        "warning: a file's encoding is a guess",
    NotText = "not-text": "a file is not text",
    NotRules = "not-rules": "a PDN file is given in place of a rule file",
    FileTooLarge = "file-too-large": "a rule file or one game is past the limit on size",
    TooManyErrors = "too-many-errors": "the report stops at 100 errors",
    Syntax = "syntax": "a brace, quote, comma or value is missing or out of place",
    UnknownBlock = "unknown-block": "no block has that name",
    UnknownSetting = "unknown-setting": "no setting has that name",
    MisplacedSetting = "misplaced-setting": "the setting belongs in another block",
    UnknownValue = "unknown-value": "the setting does not take that word",
    BeyondLanguage = "beyond-language": "the file asks for something that the language cannot say",
    DuplicateSetting = "duplicate-setting": "a setting is given twice",
    DuplicateCriterion = "duplicate-criterion": "a priority criterion is listed twice",
    MissingSetting = "missing-setting": "a required setting is not given",
    OutOfRange = "out-of-range": "a number is outside its limits",
    UnknownVariant = "unknown-variant": "no file or bundled variant has that name",
    ExtendsNotFound = "extends-not-found": "the parent of a file cannot be found",
    ExtendsCycle = "extends-cycle": "a file extends itself, directly or through others",
    ExtendsTooDeep = "extends-too-deep": "a chain of parents is more than 32 long",
    SetupRows = "setup-rows": "setup rows are off the board or overlap the other side's",
    SetupSquare = "setup-square": "a setup square is off the board, unplayable or used twice",
    HoleSquare = "hole-square": "a hole is off the board, unplayable or listed twice",
    BadLine = "bad-line": "an item of `lines` is off the board, or makes no sound line",
    ZoneSquare = "zone-square": "a square of a `zone` or a `reach` is off the board or unplayable",
    InLine = "in-line": "`in-line` is in a `capture`, or shares a direction with `flying`",
    BadKind = "bad-kind": "a `piece` block has a name or a letter that cannot be used, there are more than four, or a piece becomes its own kind",
    NotWithStacks = "not-with-stacks": "stacks meet a setting that they cannot have, or too large a board",
    Conflict = "conflict": "two settings cannot go together",
    NoSideways = "no-sideways": "a piece goes left, right or sideways on a hexagonal board",
    EmptySide = "empty-side": "a side starts with no pieces",
    ManInZone = "man-in-zone": "a man starts in its own crowning zone",
    NoLongDiagonal = "no-long-diagonal": "an ending names the long diagonal on a board without one",
    TestFailed = "test-failed": "an `expect` line does not hold",
    TestTooLarge = "test-too-large": "an `expect` line would count more than 100 million leaves",
    IdleLanding = "idle-landing": "warning: `landing` on a piece that does not capture by flying",
    IdleReversal = "idle-reversal": "warning: `reversal allowed` with `removal after-move`",
    IdleValue = "idle-value": "warning: a `value` without `most-value`",
    IdleSetting = "idle-setting": "warning: another setting that can have no effect, such as `hops` with no `hopping`",
    DoubtfulDirection = "doubtful-direction":
        "warning: a direction that seldom means what it seems to",
    IdleEnding = "idle-ending": "warning: an army with no king is to hold the long diagonal, or an army has no pieces at all",
    Outranked = "outranked": "warning: a setting for both sides, where each has its own",
    NumberAfterRows = "number-after-rows":
        "warning: a square's number after `rows` looks like another row",
    NumberAsZone = "number-as-zone": "warning: a hand's zone is one square's number, which looks like a number of rows",
KingsByNumber = "kings-by-number": "warning: `k3-k5` in a setup is kings, and not column k",
    UnreachableZone = "unreachable-zone": "warning: a side's men can never reach the crowning zone, or be placed",
    BoardInParts = "board-in-parts": "warning: no line joins some points of a board to the others",
    NoFirstMove = "no-first-move": "warning: the game is over before its first move",
    EndlessGame = "endless-game": "warning: no draw rule, although a game can go on for ever",
    BadFen = "bad-fen": "a FEN cannot be read or is not a position of the variant",
    BadPosition = "bad-position": "the library is asked to put a piece where it cannot stand",
    BadMove = "bad-move": "text is not a move",
    IllegalMove = "illegal-move": "a move is not legal in its position",
    AmbiguousMove = "ambiguous-move": "move text fits more than one legal move",
    GameOver = "game-over": "a move is asked for after the game has ended",
    WrongVariant = "wrong-variant": "the library is given a position of another variant",
    TooManyJumps = "too-many-jumps":
        "listing one position's captures passes the limit of 2^24 jumps",
    CountOverflow = "count-overflow": "a count does not fit in 128 bits",
    NoGames = "no-games": "a PDN file holds no game, or not the one asked for",
    VariantNotStated = "variant-not-stated":
        "a game's tags name no known variant, or it has none and its moves prove none",
    VariantGuessed = "variant-guessed":
        "warning: the variant of games with no tag was guessed from their moves",
    EscapedLineEnds = "escaped-line-ends":
        "warning: a PDN file has a backslash and a letter for its line ends",
    NestedTooDeep = "nested-too-deep": "variations are nested more than 64 deep",
    StrayText = "stray-text": "warning: words among a game's moves",
    ResultConflict = "result-conflict":
        "warning: a game's tag and its moves end in different results",
    WrongResult = "wrong-result":
        "warning: a game's result is not the one that its last position gives",
    SettledLater = "settled-later":
        "warning: move text fits several moves, and the moves after it show which",
    PastDraw = "past-draw": "warning: a game goes on past a draw that could be claimed",
    PastWin = "past-win": "warning: a game goes on past a win by material or by `reach`",
    OutOfMemory = "out-of-memory": "`solve` or `tablebase` needs more memory than it may use",
    ForcedResult = "forced-result":
        "warning: perfect play decides the start of `selfplay`",
    ManyUnfinished = "many-unfinished":
        "warning: over a tenth of the engine's games were stopped at the cap",
    FewDistinct = "few-distinct":
        "warning: over a fifth of the engine's games repeat an earlier one",
    Unsupported = "unsupported": "this machine, `solve`, Hub or DXP cannot do what is asked",
    BadWeights = "bad-weights": "a file of weights is damaged, or is something else",
    BadGames = "bad-games": "a file of training games is damaged, or is something else",
    BadTablebase = "bad-tablebase": "a file of a tablebase is damaged, is cut short, or is something else",
    NoTablebase = "no-tablebase": "a folder lacks a file of a tablebase that is needed",
    OtherRules = "other-rules": "weights, training games or tablebases were made for other rules",
    EngineFailed = "engine-failed": "an outside engine or move generator cannot be started or reached, or cannot follow the rules",
    Cancelled = "cancelled": "work was stopped before it was done",
}

impl fmt::Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

#[test]
fn the_manual_lists_every_code() {
    let table: String = Code::ALL
        .iter()
        .map(|(name, meaning)| format!("| `{name}` | {meaning} |\n"))
        .collect();
    assert!(
        include_str!("../../docs/diagnostics.md").contains(&table),
        "docs/diagnostics.md must hold:\n{table}"
    );
}
