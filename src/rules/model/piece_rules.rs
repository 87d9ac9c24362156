//! Defines how each kind of piece moves: for both sides, and for one.

use std::fmt;

use super::{
    Becomes, Board, Choice, Directions, Hurdles, Kind, KindNames, KindSet, Landing, Lists, Side,
    Taken, Takes, Word,
};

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
    /// Each kind has its block for both sides, and then White's and Black's.
    pub const ALL: [Self; 3 * Kind::COUNT] = {
        let mut all = [Self::MEN; 3 * Kind::COUNT];
        let mut index = 0;
        while index < all.len() {
            all[index] = Self {
                kind: Kind::ALL[index / 3],
                side: [None, Some(Side::White), Some(Side::Black)][index % 3],
            };
            index += 1;
        }
        all
    };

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

    /// Lists the blocks that a game with these `kinds` can have.
    pub fn all_of(kinds: &KindNames) -> impl Iterator<Item = Self> + use<> {
        Self::ALL.into_iter().take(3 * kinds.all().len())
    }

    /// Gives the word that starts the block.
    pub fn first_word(self) -> &'static str {
        match self.kind {
            Kind::Man => "man",
            Kind::King => "king",
            _ => "piece",
        }
    }

    /// Writes all that stands before the block's brace, as in `piece prince for white`.
    pub fn heading(self, kinds: &KindNames) -> String {
        let mut words = vec![self.first_word()];
        if self.kind.is_named() {
            words.push(kinds.name(self.kind));
        }
        if let Some(side) = self.side {
            words.extend(["for", side.word()]);
        }
        words.join(" ")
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
    /// A piece that can take every kind of its game has `KindSet::ALL`.
    pub targets: KindSet,
    pub value: u16,
    pub hops: Hops,
    pub takes: Takes,
    pub range: Range,
    pub becomes: Becomes,
    pub taken: Taken,
}

impl PieceRules {
    /// Gives the enemy kinds that it can take: its targets, unless it has no capture.
    pub fn takeable(self) -> KindSet {
        if self.captures.is_empty() {
            KindSet::default()
        } else {
            self.targets
        }
    }

    pub fn flies(&self) -> bool {
        self.moves.flies() || self.captures.flies()
    }
}

/// A range is the most steps that a piece flies, if it has a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range(pub Option<u16>);

impl Range {
    pub const ANY: Self = Self(None);

    pub fn steps(self) -> usize {
        self.0.map_or(usize::MAX, usize::from)
    }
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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PieceBlock {
    pub letter: Option<char>,
    pub moves: Option<Directions>,
    pub captures: Option<Directions>,
    pub landing: Option<Landing>,
    pub targets: Option<KindSet>,
    pub value: Option<u16>,
    pub hops: Option<Hops>,
    pub takes: Option<Takes>,
    pub range: Option<Range>,
    pub becomes: Option<Becomes>,
    /// Holds the squares of `becomes`.
    pub zone: Lists,
    pub taken: Option<Taken>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PieceBlocks([PieceBlock; Pieces::ALL.len()]);

impl PieceBlocks {
    pub fn block(&self, pieces: Pieces) -> &PieceBlock {
        &self.0[pieces.index()]
    }

    pub fn block_mut(&mut self, pieces: Pieces) -> &mut PieceBlock {
        &mut self.0[pieces.index()]
    }

    /// Works out the rules for `pieces`. A side's own block outranks the one for both. Only the
    /// directions that `board` has are kept.
    pub fn resolve(&self, pieces: Pieces, board: &Board, kinds: &KindNames) -> PieceRules {
        let own = self.block(pieces);
        let both = self.block(Pieces::both(pieces.kind));
        let spares_some = |targets: &KindSet| kinds.all().iter().any(|&it| !targets.has(it));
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
            targets: own
                .targets
                .or(both.targets)
                .filter(spares_some)
                .unwrap_or(KindSet::ALL),
            value: own.value.or(both.value).unwrap_or(1),
            hops: own.hops.or(both.hops).unwrap_or(Hops::DEFAULT),
            takes: own.takes.or(both.takes).unwrap_or(Takes::One),
            range: own.range.or(both.range).unwrap_or(Range::ANY),
            becomes: own.becomes.or(both.becomes).unwrap_or(Becomes::Nothing),
            taken: own.taken.or(both.taken).unwrap_or(Taken::Removed),
        }
    }

    /// Gives the letter of `pieces`. A side that is given none has the other side's.
    pub fn letter(&self, pieces: Pieces) -> Option<char> {
        let blocks = [pieces.side, None, Some(Side::White), Some(Side::Black)];
        blocks
            .into_iter()
            .find_map(|side| self.block(Pieces { side, ..pieces }).letter)
    }

    /// Lists every block, in the order of `Pieces::ALL`.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Pieces, &mut PieceBlock)> {
        Pieces::ALL.into_iter().zip(&mut self.0)
    }
}

impl PieceBlock {
    /// Makes a block that states all of `rules`.
    pub fn stating(rules: PieceRules, letter: Option<char>, zone: Lists) -> Self {
        Self {
            letter,
            moves: Some(rules.moves),
            captures: Some(rules.captures),
            landing: Some(rules.landing),
            targets: Some(rules.targets),
            value: Some(rules.value),
            hops: Some(rules.hops),
            takes: Some(rules.takes),
            range: Some(rules.range),
            becomes: Some(rules.becomes),
            zone,
            taken: Some(rules.taken),
        }
    }
}
