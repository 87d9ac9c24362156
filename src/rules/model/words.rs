//! Defines the words that settings choose from, each with its meaning.

use super::Side;

/// Pairs a word of the language with one line of help.
pub(crate) type Word = (&'static str, &'static str);

/// A choice is a setting's value that is one word of a few.
pub(crate) trait Choice: Copy + PartialEq + 'static {
    const VALUES: &[Self];
    /// The words are in the order of `VALUES`.
    const WORDS: &[Word];

    fn entry(self) -> Word {
        let index = Self::VALUES.iter().position(|&value| value == self);
        Self::WORDS[index.unwrap_or_default()]
    }

    fn word(self) -> &'static str {
        self.entry().0
    }

    fn meaning(self) -> &'static str {
        self.entry().1
    }
}

macro_rules! choices {
    ($($name:ident { $($value:ident = $word:literal: $meaning:literal,)* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum $name {
            $(#[doc = $meaning] $value,)*
        }

        impl Choice for $name {
            const VALUES: &[Self] = &[$(Self::$value,)*];
            const WORDS: &[Word] = &[$(($word, $meaning),)*];
        }
    )*};
}

choices! {
    Pattern {
        Checkered = "checkered": "play on the squares of a1's colour",
        Mirrored = "mirrored": "play on the squares of the other colour",
        Plain = "plain": "play on every square",
        Alquerque = "alquerque":
            "play on every point; diagonal lines pass only through the points of a1's colour",
        Hexagonal = "hexagonal": "play on the cells of a hexagon that stands on a1",
        Drawn = "drawn": "play on the points of the `lines` that are drawn on this squared paper",
    }
    Figure {
        Grid = "grid": "before a rectangle: every row and column of it",
        Alquerque = "alquerque":
            "before a rectangle: its grid, and the diagonals through the colour of its corners",
        Crossed = "crossed":
            "before a rectangle: every second row and column, and both diagonals of each square that those make",
    }
    Region {
        All = "all": "every playable square",
        None = "none": "no square",
        Dark = "dark": "the playable squares of a1's colour",
        Light = "light": "the playable squares of the other colour",
        Home = "home": "the squares that `setup` gives this side",
        EnemyHome = "enemy-home": "the squares that `setup` gives the other side",
    }
    Goal {
        Normal = "normal": "the side to move loses when it has no move",
        Giveaway = "giveaway": "the side to move wins when it has no move",
        FirstKing = "first-king":
            "the first side to have a king wins, and the side to move loses when it has no move",
    }
    Landing {
        Anywhere = "anywhere": "a flying jump lands on any empty square beyond the piece taken",
        Behind = "behind": "a flying jump lands directly behind the piece taken",
        BehindLast = "behind-last": "a capture ends directly behind the last piece taken",
        BehindLastKing = "behind-last-king":
            "a capture ends directly behind the last piece taken, if that is a king",
    }
    Moving {
        After = "after": "a side that has men in hand must place one, and may not move or capture",
        AnyTime = "any-time": "a side may move or capture while it has men in hand",
    }
    Hurdles {
        Any = "any": "it hops over pieces of either side",
        Own = "own": "it hops over its own side's pieces",
        Enemy = "enemy": "it hops over the other side's pieces",
    }
    Takes {
        One = "one": "an approach or a withdrawal takes one piece",
        Line = "line": "an approach or a withdrawal also takes the unbroken line beyond that piece",
    }
    Duty {
        Mandatory = "mandatory": "the player must",
        Optional = "optional": "the player may",
        Huff = "huff": "the player may pass a capture up, and the opponent may then remove a piece that should have made it",
    }
    Bonus {
        None = "none": "a capture takes only the pieces that it jumps",
        One = "one": "after a capture, the player removes any one more enemy piece from the board",
    }
    Continuation {
        Mandatory = "mandatory": "a piece that can jump on must",
        Optional = "optional": "a piece may stop after any jump",
        None = "none": "a capture is one jump",
    }
    Turning {
        Allowed = "allowed": "a piece may keep to its line between two jumps, or leave it",
        Forbidden = "forbidden": "a piece must go straight on between two jumps",
        Required = "required": "a piece must turn between two jumps",
    }
    Permission {
        Allowed = "allowed": "the piece may",
        Forbidden = "forbidden": "the piece may not",
    }
    Removal {
        AfterMove = "after-move":
            "a jumped piece stays until the move ends: it blocks, and cannot be jumped again",
        Immediate = "immediate": "a jumped piece leaves the board at once",
    }
    PrisonerRule {
        Removed = "removed": "a piece that is taken leaves the game",
        Stacked = "stacked":
            "a jump takes the top piece of a column, and puts it at the bottom of the jumper's",
    }
    Reversal {
        Forbidden = "forbidden": "a piece may not turn straight back between two jumps",
        Allowed = "allowed": "a piece may turn straight back between two jumps",
    }
    Criterion {
        MostPieces = "most-pieces": "take the most pieces",
        MostKings = "most-kings": "take the most kings",
        MostValue = "most-value": "take the greatest value",
        WithKing = "with-king": "capture with a king",
        WithMan = "with-man": "capture with a man",
        EarliestKings = "earliest-kings": "take a king earliest",
    }
    Timing {
        EndsMove = "ends-move": "is crowned, and the move ends",
        Immediate = "immediate": "is crowned at once, and jumps on as a king",
        AtRest = "at-rest":
            "jumps on as a man if it can, and is crowned only if the move ends in the zone",
        Deferred = "deferred":
            "jumps on as a man if it can, and is crowned when the move ends, wherever that is",
        Never = "never": "is never crowned, by a quiet move either: there is no zone",
    }
    Reply {
        Allowed = "allowed": "the second player has one move to equal a `reach`, which draws",
        None = "none": "a `reach` wins at once",
    }
    Blocked {
        Loses = "loses": "a side that has pieces and no move loses",
        Wins = "wins": "a side that has pieces and no move wins",
        Draws = "draws": "the game is drawn when a side has pieces and no move",
        MostPieces = "most-pieces": "when a side has pieces and no move, the side with more pieces wins, and a tie is a draw",
        AsGoal = "as-goal": "a side that has pieces and no move fares as `goal` says",
    }
    SquareNames {
        Algebraic = "algebraic": "a letter and a row, as in c3-d4",
        Numeric = "numeric": "the square's number, as in 32-28",
    }
    Origin {
        TopLeft = "top-left": "square 1 is at the left of Black's edge",
        TopRight = "top-right": "square 1 is at the right of Black's edge",
        BottomLeft = "bottom-left": "square 1 is at the left of White's edge",
        BottomRight = "bottom-right": "square 1 is at the right of White's edge",
    }
    Verdict {
        White = "white": "White has won",
        Black = "black": "Black has won",
        Draw = "draw": "the game is drawn",
        Ongoing = "ongoing": "the game goes on",
    }
}

impl Choice for Side {
    const VALUES: &[Self] = &Self::BOTH;
    const WORDS: &[Word] = &[
        ("white", "the side at the bottom"),
        ("black", "the side at the top"),
    ];
}

impl Verdict {
    /// Gives the verdict on a game that is over, and is drawn if it has no `winner`.
    pub fn ended(winner: Option<Side>) -> Self {
        winner.map_or(Self::Draw, Self::won_by)
    }

    pub fn won_by(winner: Side) -> Self {
        if winner == Side::White {
            Self::White
        } else {
            Self::Black
        }
    }
}

impl Goal {
    /// Gives what it makes of a side that has no move.
    pub fn for_the_blocked(self) -> Blocked {
        match self {
            Self::Giveaway => Blocked::Wins,
            Self::Normal | Self::FirstKing => Blocked::Loses,
        }
    }

    #[inline]
    pub fn ends_at_first_king(self) -> bool {
        self == Self::FirstKing
    }
}
