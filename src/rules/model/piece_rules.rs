//! Defines how men and kings move: for both sides, and for one.

use std::fmt;

use super::{Board, Choice, Directions, Hurdles, Kind, Landing, Side, Takes, Targets, Word};

/// Names the pieces that one block of settings is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pieces {
    pub kind: Kind,
    /// A block for both sides has no side.
    pub side: Option<Side>,
}

impl Pieces {
    pub const MEN: Self = Self::both(Kind::Man);
    pub const KINGS: Self = Self::both(Kind::King);
    pub const ALL: [Self; 6] = [
        Self::MEN,
        Self::of(Side::White, Kind::Man),
        Self::of(Side::Black, Kind::Man),
        Self::KINGS,
        Self::of(Side::White, Kind::King),
        Self::of(Side::Black, Kind::King),
    ];

    pub const fn both(kind: Kind) -> Self {
        Self { kind, side: None }
    }

    pub const fn of(side: Side, kind: Kind) -> Self {
        Self {
            kind,
            side: Some(side),
        }
    }

    pub fn sides(self) -> impl Iterator<Item = Side> {
        let is_among = move |&side: &Side| self.side.is_none_or(|own| own == side);
        Side::BOTH.into_iter().filter(is_among)
    }

    pub fn block_name(self) -> &'static str {
        const NAMES: [&str; 6] = [
            "man",
            "man for white",
            "man for black",
            "king",
            "king for white",
            "king for black",
        ];
        NAMES[self.index()]
    }

    /// Returns the index in `ALL`.
    fn index(self) -> usize {
        3 * self.kind as usize + self.side.map_or(0, |side| 1 + side as usize)
    }
}

/// Holds the rules that apply to one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PieceRules {
    pub moves: Directions,
    pub captures: Directions,
    pub landing: Landing,
    pub targets: Targets,
    pub value: u16,
    pub hops: Hops,
    pub takes: Takes,
}

/// Says over whom a piece hops, and whether it can chain its hops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hops {
    pub over: Hurdles,
    pub is_once: bool,
}

impl Hops {
    pub const DEFAULT: Self = Self {
        over: Hurdles::Any,
        is_once: false,
    };
    pub const ONCE: Word = (
        "once",
        "after one of those: a move is one hop, and not a chain",
    );
    pub const WORDS: &[Word] = &[
        Hurdles::WORDS[0],
        Hurdles::WORDS[1],
        Hurdles::WORDS[2],
        Self::ONCE,
    ];
}

impl fmt::Display for Hops {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.over.word())?;
        if self.is_once {
            write!(out, " {}", Self::ONCE.0)?;
        }
        Ok(())
    }
}

/// Holds what one block states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PieceBlock {
    pub moves: Option<Directions>,
    pub captures: Option<Directions>,
    pub landing: Option<Landing>,
    pub targets: Option<Targets>,
    pub value: Option<u16>,
    pub hops: Option<Hops>,
    pub takes: Option<Takes>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PieceBlocks([PieceBlock; 6]);

impl PieceBlocks {
    pub fn block(&self, pieces: Pieces) -> &PieceBlock {
        &self.0[pieces.index()]
    }

    pub fn block_mut(&mut self, pieces: Pieces) -> &mut PieceBlock {
        &mut self.0[pieces.index()]
    }

    /// Works out the rules for `pieces`. A side's own block outranks the one for both. Only the
    /// directions that `board` has are kept.
    pub fn resolve(&self, pieces: Pieces, board: &Board) -> PieceRules {
        let own = self.block(pieces);
        let both = self.block(Pieces::both(pieces.kind));
        PieceRules {
            moves: own
                .moves
                .or(both.moves)
                .unwrap_or_default()
                .on_board(board.is_hexagonal()),
            captures: own
                .captures
                .or(both.captures)
                .unwrap_or_default()
                .on_board(board.is_hexagonal()),
            landing: own.landing.or(both.landing).unwrap_or(Landing::Anywhere),
            targets: own.targets.or(both.targets).unwrap_or(Targets::All),
            value: own.value.or(both.value).unwrap_or(1),
            hops: own.hops.or(both.hops).unwrap_or(Hops::DEFAULT),
            takes: own.takes.or(both.takes).unwrap_or(Takes::One),
        }
    }

    /// Makes blocks that each state all that `rules_of` gives for them.
    pub fn stating(rules_of: impl Fn(Pieces) -> PieceRules) -> Self {
        Self(Pieces::ALL.map(rules_of).map(|rules| PieceBlock {
            moves: Some(rules.moves),
            captures: Some(rules.captures),
            landing: Some(rules.landing),
            targets: Some(rules.targets),
            value: Some(rules.value),
            hops: Some(rules.hops),
            takes: Some(rules.takes),
        }))
    }
}
