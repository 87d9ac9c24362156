//! Directions, as the mover sees them, and sets of them.

use std::fmt;

use super::{Board, values::Values, words::Word};
use crate::text::{Code, Diagnostic};

/// One of the eight directions, numbered clockwise from forward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Direction(u8);

impl Direction {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    /// To the right and forward.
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

    pub fn is_diagonal(self) -> bool {
        self.0 % 2 == 1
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

/// Larger groups come first, so that a set is written in few words.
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

/// The `missing` directions are those that the board does not have.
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

/// The directions in which a piece moves or captures, and those of them in which it flies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Directions {
    any: u8,
    flying: u8,
    /// Those that the board does not have. They are in none of the sets above.
    missing: u8,
    /// The word, if the list has `left`, `right` or `sideways`, which a hexagon cannot follow.
    pub(super) sideways_word: Option<&'static str>,
}

impl Directions {
    pub(super) const WORDS: [Word; 16] = {
        let mut words = [(
            "flying",
            "before a direction: over any number of empty squares",
        ); 16];
        let mut index = 0;
        while index < GROUPS.len() {
            words[index] = GROUPS[index].0;
            index += 1;
        }
        words[15] = ("none", "no direction at all");
        words
    };

    pub(super) fn read(values: &mut Values<'_>) -> Option<Self> {
        let items = values.list_or_none(Self::read_item)?;
        Some(items.iter().fold(Self::default(), |all, it| Self {
            any: all.any | it.any,
            flying: all.flying | it.flying,
            missing: 0,
            sideways_word: all.sideways_word.or(it.sideways_word),
        }))
    }

    fn read_item(values: &mut Values<'_>) -> Option<Self> {
        let is_flying = values.take_word("flying");
        let words = &Self::WORDS[..GROUPS.len()];
        let suggestions = if is_flying {
            words
        } else {
            &Self::WORDS[..=GROUPS.len()]
        };
        let ((name, _), any) = GROUPS[values.word_of("a direction", words, suggestions)?];
        if values.take_word("flying") {
            let fault = Diagnostic::error(Code::Syntax, "`flying` goes before its direction");
            return values.fail(
                fault
                    .at(&values.last_place(), "move this")
                    .help(format!("write `flying {name}`")),
            );
        }
        Some(Self {
            any,
            flying: if is_flying { any } else { 0 },
            missing: 0,
            sideways_word: (any & !SIDEWAYS == 0).then_some(name),
        })
    }

    /// Those that `board` has, whatever words they were given in.
    pub(super) fn on(self, board: &Board) -> Self {
        let missing = if board.is_hexagonal() { SIDEWAYS } else { 0 };
        Self {
            any: self.any & !missing,
            flying: self.flying & !missing,
            missing,
            sideways_word: None,
        }
    }

    /// Each direction, and whether the piece flies in it.
    pub fn iter(self) -> impl Iterator<Item = (Direction, bool)> {
        Direction::all()
            .filter(move |&it| self.contains(it))
            .map(move |it| (it, self.flying & it.bit() != 0))
    }

    pub fn with(self, direction: Direction, flies: bool) -> Self {
        Self {
            any: self.any | direction.bit(),
            flying: self.flying | if flies { direction.bit() } else { 0 },
            ..self
        }
    }

    pub fn contains(self, direction: Direction) -> bool {
        self.any & direction.bit() != 0
    }

    pub fn is_empty(self) -> bool {
        self.any == 0
    }

    /// Whether one of them does not lead forward.
    pub fn can_hold_back(self) -> bool {
        self.iter().any(|(direction, _)| direction.offset().1 <= 0)
    }

    pub fn flies(self) -> bool {
        self.flying != 0
    }

    /// The words for the directions of one step, and for the flying ones.
    pub fn names(self) -> (Vec<&'static str>, Vec<&'static str>) {
        (
            names_of(self.any & !self.flying, self.missing),
            names_of(self.flying, self.missing),
        )
    }
}

impl fmt::Display for Directions {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (short, flying) = self.names();
        let flying = flying.into_iter().map(|name| format!("flying {name}"));
        let items: Vec<String> = flying.chain(short.into_iter().map(str::to_owned)).collect();
        out.write_str(&if self.is_empty() {
            "none".to_owned()
        } else {
            items.join(", ")
        })
    }
}
