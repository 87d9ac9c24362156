//! Defines directions, as the mover sees them, and sets of them.

use std::fmt;

use super::{Choice, Word};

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

/// Lists the groups of directions, `flying` and `none`, and then `more`.
const fn words_with(more: [Word; 2]) -> [Word; GROUPS.len() + 4] {
    let mut words = [("none", "no direction at all"); GROUPS.len() + 4];
    let mut index = 0;
    while index < GROUPS.len() {
        words[index] = GROUPS[index].0;
        index += 1;
    }
    words[index] = Stride::FLYING;
    words[index + 2] = more[0];
    words[index + 3] = more[1];
    words
}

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

/// A manner is a way to move or capture that a direction can have besides its stride.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manner {
    Hopping,
    Approaching,
    Withdrawing,
}

impl Manner {
    pub const ALL: [Self; 3] = [Self::Hopping, Self::Approaching, Self::Withdrawing];
}

impl Choice for Manner {
    const VALUES: &[Self] = &Self::ALL;
    const WORDS: &[Word] = &[
        (
            "hopping",
            "before a direction of `move`: over a neighbouring piece, which is not taken",
        ),
        (
            "approaching",
            "before a direction of `capture`: one step, which takes the enemy that is then ahead",
        ),
        (
            "withdrawing",
            "before a direction of `capture`: one step, which takes the enemy that was behind",
        ),
    ];
}

/// Holds the directions in which a piece moves or captures, each with its stride.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Directions {
    /// These directions have a stride.
    any: u8,
    flying: u8,
    in_line: u8,
    /// Has one set for each `Manner`.
    manners: [u8; 3],
    /// The board does not have these directions. They are in none of the sets above.
    missing: u8,
    /// Holds the word, if the list has `left`, `right` or `sideways`, which a hexagon cannot
    /// follow.
    pub sideways_word: Option<&'static str>,
}

impl Directions {
    pub const MOVE_WORDS: &[Word] = &words_with([Stride::IN_LINE, Manner::WORDS[0]]);
    pub const CAPTURE_WORDS: &[Word] = &words_with([Manner::WORDS[1], Manner::WORDS[2]]);

    /// Names the groups of directions, without the words that go before them.
    pub const GROUP_WORDS: &[Word] = Self::MOVE_WORDS.split_at(GROUPS.len()).0;

    /// Makes the set of a step in every direction.
    pub fn every() -> Self {
        Self::of(u8::MAX, Stride::Step)
    }

    /// Makes the set that `GROUP_WORDS[index]` names.
    pub fn of_group(index: usize, stride: Stride) -> Self {
        let ((name, _), any) = GROUPS[index];
        Self {
            sideways_word: (any & !SIDEWAYS == 0).then_some(name),
            ..Self::of(any, stride)
        }
    }

    /// Gives the directions that have a stride `manner` instead.
    pub fn in_manner(self, manner: Manner) -> Self {
        let mut changed = Self {
            sideways_word: self.sideways_word,
            ..Self::default()
        };
        changed.manners[manner as usize] = self.any;
        changed
    }

    pub fn without_manners(self) -> Self {
        Self {
            manners: [0; 3],
            ..self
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
            manners: [0, 1, 2].map(|it| self.manners[it] | other.manners[it]),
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
            manners: self.manners.map(|set| set & !missing),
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
            manners: self.manners.map(mirrored),
            ..self
        }
    }

    /// Lists the directions that have a stride.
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

    pub fn has(self, manner: Manner, direction: Direction) -> bool {
        self.manners[manner as usize] & direction.bit() != 0
    }

    /// Lists the directions that have a stride or a manner.
    pub fn in_any_way(self) -> impl Iterator<Item = Direction> {
        let all = self
            .manners
            .into_iter()
            .fold(self.any, |all, set| all | set);
        Direction::all().filter(move |it| all & it.bit() != 0)
    }

    pub fn is_empty(self) -> bool {
        self.in_any_way().next().is_none()
    }

    pub fn hops(self) -> bool {
        self.manners[Manner::Hopping as usize] != 0
    }

    /// Returns whether it approaches or withdraws in some direction.
    pub fn takes_by_steps(self) -> bool {
        let [_, approaching, withdrawing] = self.manners;
        approaching | withdrawing != 0
    }

    /// Returns whether one of them does not lead forward.
    pub fn can_hold_back(self) -> bool {
        self.in_any_way().any(|direction| !direction.is_forward())
    }

    /// Returns whether one of them leads towards the mover's own edge.
    pub fn can_go_backward(self) -> bool {
        let is_backward = |direction: Direction| direction.reverse().is_forward();
        self.in_any_way().any(is_backward)
    }

    /// Returns whether each of them has its opposite among them, so that no way is forward.
    pub fn is_all_round(self) -> bool {
        self.in_any_way()
            .all(|one| self.in_any_way().any(|other| other == one.reverse()))
    }

    pub fn flies(self) -> bool {
        self.flying != 0
    }

    /// Returns the words for the directions that have this stride.
    pub fn names(self, stride: Stride) -> Vec<&'static str> {
        names_of(self.with_stride(stride), self.missing)
    }

    /// Returns the words for the directions that have this manner.
    pub fn names_in(self, manner: Manner) -> Vec<&'static str> {
        names_of(self.manners[manner as usize], self.missing)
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
        for &manner in Manner::VALUES {
            let names = self.names_in(manner).into_iter();
            items.extend(names.map(|name| format!("{} {name}", manner.word())));
        }
        out.write_str(&if self.is_empty() {
            "none".to_owned()
        } else {
            items.join(", ")
        })
    }
}
