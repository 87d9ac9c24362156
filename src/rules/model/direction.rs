//! Defines directions, as the mover sees them, and sets of them.

use std::fmt;

use super::Word;

/// A direction is one of eight, numbered clockwise from forward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Direction(u8);

impl Direction {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    /// Returns the direction with the signs of a step that goes so far to the right and forward.
    pub fn of_step(right: i16, forward: i16) -> Option<Self> {
        let signs = (right.signum() as i8, forward.signum() as i8);
        Self::all().find(|it| it.offset() == signs)
    }

    /// Returns how far one step goes to the right and forward.
    #[inline]
    pub fn offset(self) -> (i8, i8) {
        [
            (0, 1),
            (1, 1),
            (1, 0),
            (1, -1),
            (0, -1),
            (-1, -1),
            (-1, 0),
            (-1, 1),
        ][usize::from(self.0)]
    }

    #[inline]
    pub fn is_diagonal(self) -> bool {
        self.0 % 2 == 1
    }

    /// Returns the directions on either side of it.
    pub fn neighbours(self) -> [Self; 2] {
        [Self((self.0 + 7) % 8), Self((self.0 + 1) % 8)]
    }

    #[inline]
    pub fn is_forward(self) -> bool {
        self.offset().1 > 0
    }

    pub fn is_sideways(self) -> bool {
        self.bit() & SIDEWAYS != 0
    }

    pub fn reverse(self) -> Self {
        Self((self.0 + 4) % 8)
    }

    pub fn name(self) -> &'static str {
        names_of(self.bit(), 0)[0]
    }

    fn bit(self) -> u8 {
        1 << self.0
    }
}

const SIDEWAYS: u8 = 0b0100_0100;

/// Names the groups of directions. Larger groups come first, so that a set is written in few words.
const GROUPS: [(Word, u8); 14] = [
    (("all", "every direction that the board has"), 0b1111_1111),
    (("diagonal", "the four diagonals"), 0b1010_1010),
    (
        ("orthogonal", "forward, backward, left and right"),
        0b0101_0101,
    ),
    (("forward", "straight towards the far edge"), 0b0000_0001),
    (
        ("forward-diagonal", "forward-left and forward-right"),
        0b1000_0010,
    ),
    (("sideways", "left and right"), SIDEWAYS),
    (
        ("backward", "straight towards the mover's own edge"),
        0b0001_0000,
    ),
    (
        ("backward-diagonal", "backward-left and backward-right"),
        0b0010_1000,
    ),
    (("forward-left", "one diagonal"), 0b1000_0000),
    (("forward-right", "one diagonal"), 0b0000_0010),
    (("left", "along the row, to the mover's left"), 0b0100_0000),
    (
        ("right", "along the row, to the mover's right"),
        0b0000_0100,
    ),
    (("backward-left", "one diagonal"), 0b0010_0000),
    (("backward-right", "one diagonal"), 0b0000_1000),
];

/// Writes a set of directions in few words. The `missing` directions are those that the board does
/// not have.
fn names_of(mut bits: u8, missing: u8) -> Vec<&'static str> {
    let mut names = Vec::new();
    for ((name, _), group) in GROUPS {
        let group = group & !missing;
        if group != 0 && bits & group == group {
            names.push(name);
            bits &= !group;
        }
    }
    names
}

/// A stride says how far a piece goes in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stride {
    Step,
    /// The piece passes over any number of empty squares.
    Flying,
    /// The piece passes over any unbroken line of its own side and kind, to the next square.
    InLine,
}

impl Stride {
    /// Pairs each long stride with the word that goes before a direction.
    pub const FAR: [(Self, &str); 2] = [
        (Self::Flying, Self::FLYING.0),
        (Self::InLine, Self::IN_LINE.0),
    ];

    const FLYING: Word = (
        "flying",
        "before a direction: over any number of empty squares",
    );

    pub const IN_LINE: Word = (
        "in-line",
        "before a direction of `move`: over any unbroken line of its own side and kind",
    );
}

/// Holds the directions in which a piece moves or captures, each with its stride.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Directions {
    any: u8,
    flying: u8,
    in_line: u8,
    /// The board does not have these directions. They are in none of the sets above.
    missing: u8,
    /// Holds the word, if the list has `left`, `right` or `sideways`, which a hexagon cannot
    /// follow.
    pub sideways_word: Option<&'static str>,
}

impl Directions {
    pub const WORDS: [Word; GROUPS.len() + 3] = {
        let mut words = [("none", "no direction at all"); GROUPS.len() + 3];
        let mut index = 0;
        while index < GROUPS.len() {
            words[index] = GROUPS[index].0;
            index += 1;
        }
        words[index] = Stride::FLYING;
        words[index + 2] = Stride::IN_LINE;
        words
    };
    pub const CAPTURE_WORDS: &[Word] = Self::WORDS.split_last().unwrap().1;

    /// Names the groups of directions, without the words for a stride.
    pub const GROUP_WORDS: &[Word] = Self::WORDS.split_at(GROUPS.len()).0;

    /// Makes the set that `GROUP_WORDS[index]` names.
    pub fn of_group(index: usize, stride: Stride) -> Self {
        let ((name, _), any) = GROUPS[index];
        Self {
            sideways_word: (any & !SIDEWAYS == 0).then_some(name),
            ..Self::of(any, stride)
        }
    }

    /// Returns whether some direction is both flying and in line.
    pub fn has_two_strides(self) -> bool {
        self.flying & self.in_line != 0
    }

    fn of(any: u8, stride: Stride) -> Self {
        Self {
            any,
            flying: if stride == Stride::Flying { any } else { 0 },
            in_line: if stride == Stride::InLine { any } else { 0 },
            ..Self::default()
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            any: self.any | other.any,
            flying: self.flying | other.flying,
            in_line: self.in_line | other.in_line,
            missing: self.missing,
            sideways_word: self.sideways_word.or(other.sideways_word),
        }
    }

    /// Keeps the directions that a board has, whatever words they were given in.
    pub(super) fn on_board(self, is_hexagonal: bool) -> Self {
        let missing = if is_hexagonal { SIDEWAYS } else { 0 };
        Self {
            any: self.any & !missing,
            flying: self.flying & !missing,
            in_line: self.in_line & !missing,
            missing,
            sideways_word: None,
        }
    }

    /// Exchanges left and right.
    pub(super) fn mirrored(self) -> Self {
        let mirrored = |bits: u8| bits.reverse_bits().rotate_left(1);
        Self {
            any: mirrored(self.any),
            flying: mirrored(self.flying),
            in_line: mirrored(self.in_line),
            ..self
        }
    }

    pub fn iter(self) -> impl Iterator<Item = (Direction, Stride)> {
        Direction::all().filter_map(move |it| Some((it, self.stride(it)?)))
    }

    /// Returns the stride in `direction`, if that is among them.
    pub fn stride(self, direction: Direction) -> Option<Stride> {
        let has = |stride| self.with_stride(stride) & direction.bit() != 0;
        [Stride::Step, Stride::Flying, Stride::InLine]
            .into_iter()
            .find(|&stride| has(stride))
    }

    fn with_stride(self, stride: Stride) -> u8 {
        match stride {
            Stride::Step => self.any & !(self.flying | self.in_line),
            Stride::Flying => self.flying,
            Stride::InLine => self.in_line,
        }
    }

    pub fn with(self, direction: Direction, stride: Stride) -> Self {
        self.and(Self::of(direction.bit(), stride))
    }

    #[inline]
    pub fn contains(self, direction: Direction) -> bool {
        self.any & direction.bit() != 0
    }

    pub fn is_empty(self) -> bool {
        self.any == 0
    }

    /// Returns whether one of them does not lead forward.
    pub fn can_hold_back(self) -> bool {
        self.iter().any(|(direction, _)| !direction.is_forward())
    }

    /// Returns whether one of them leads towards the mover's own edge.
    pub fn can_go_backward(self) -> bool {
        let is_backward = |direction: Direction| direction.reverse().is_forward();
        self.iter().any(|(direction, _)| is_backward(direction))
    }

    pub fn flies(self) -> bool {
        self.flying != 0
    }

    /// Returns the words for the directions that have this stride.
    pub fn names(self, stride: Stride) -> Vec<&'static str> {
        names_of(self.with_stride(stride), self.missing)
    }
}

impl fmt::Display for Directions {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut items = Vec::new();
        for (stride, word) in Stride::FAR {
            items.extend(
                self.names(stride)
                    .iter()
                    .map(|name| format!("{word} {name}")),
            );
        }
        items.extend(self.names(Stride::Step).into_iter().map(str::to_owned));
        out.write_str(&if self.is_empty() {
            "none".to_owned()
        } else {
            items.join(", ")
        })
    }
}
