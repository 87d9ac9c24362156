//! Defines the openings that make the games of a match or of self-play differ.

use std::path::Path;

use super::opening_file;
use crate::{Game, Side, Variant, diagnostics::Result};

/// The openings are the positions that games start from.
#[derive(Clone, Debug)]
pub enum Openings {
    /// Each opening is a few random moves that leave the game about as good for each side as it
    /// was.
    Random {
        /// The moves are made from the end of this game.
        start: Box<Game>,
        /// Counts the random moves.
        plies: usize,
    },
    /// These openings are taken in order, and then again. There must be at least one.
    Listed(Vec<Game>),
}

impl Openings {
    /// An opening has this many plies unless it is told otherwise.
    pub const USUAL_PLIES: usize = super::USUAL_OPENING_PLIES;

    /// Makes random openings of the usual length.
    pub fn random(start: Game) -> Self {
        Self::random_of(start, Self::USUAL_PLIES)
    }

    /// Makes random openings of `plies`. With 0, every game starts from `start` itself.
    pub fn random_of(start: Game, plies: usize) -> Self {
        Self::Random {
            start: Box::new(start),
            plies,
        }
    }

    /// Reads a file of PDN games, or of a FEN on each line. Each opening is the first `plies` plies
    /// of its record. Without that number, a short record is taken whole, and a game gives the
    /// usual number. It fails if there is no opening, or if the rules have ended one.
    pub fn open(path: impl AsRef<Path>, variant: &Variant, plies: Option<u8>) -> Result<Self> {
        Self::open_in(path.as_ref(), variant, plies, None)
    }

    pub(crate) fn open_in(
        path: &Path,
        variant: &Variant,
        plies: Option<u8>,
        encoding: opening_file::Encoding,
    ) -> Result<Self> {
        opening_file::read(path, variant, plies, encoding).map(Self::Listed)
    }

    /// Gives the side to move at the start, or for listed openings the side that opens the variant.
    pub(crate) fn first_player(&self) -> Side {
        match self {
            Self::Random { start, .. } => start.position().side_to_move(),
            Self::Listed(games) => games
                .first()
                .map_or(Side::White, |it| it.variant().rules_of_play().first),
        }
    }

    /// Counts the openings, if they are listed.
    pub(super) fn count(&self) -> Option<u64> {
        match self {
            Self::Random { .. } => None,
            Self::Listed(games) => Some(games.len() as u64),
        }
    }
}
