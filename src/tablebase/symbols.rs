//! Says what the symbols of the two kinds of file stand for.

use std::hint::select_unpredictable;

use super::codec::ANY;
use crate::{diagnostics::Code, endgame::Cell, envelope::Format};

/// The contents are what a file says of each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Contents {
    /// A value is a draw, a win, a loss, a win that the counts cut short, or such a loss.
    Values,
    /// A distance is that of a win or a loss. One that the counts cut short has how late it is.
    Distances,
}

pub(super) const REMEDY: &str = "delete it, and build the tablebases again";
pub(super) const VALUES: usize = 5;

impl Contents {
    /// Gives the extension of its files.
    pub fn word(self) -> &'static str {
        match self {
            Self::Values => "values",
            Self::Distances => "distances",
        }
    }

    pub fn format(self) -> Format {
        let (kind, description) = match self {
            Self::Values => (
                "tablebase values",
                "a file of values from Draughtsman's tablebases",
            ),
            Self::Distances => (
                "tablebase distances",
                "a file of distances from Draughtsman's tablebases",
            ),
        };
        Format {
            kind,
            description,
            remedy: REMEDY,
            version: 1,
            max_megabytes: 256,
            code: Code::BadTablebase,
        }
    }

    pub fn most_symbols(self) -> u32 {
        match self {
            Self::Values => VALUES as u32,
            Self::Distances => Cell::MAX_PLIES.into(),
        }
    }

    /// Gives the most bits that a symbol takes once its block is unpacked.
    pub fn most_bits(self) -> usize {
        match self {
            Self::Values => 4,
            Self::Distances => 16,
        }
    }

    #[inline(always)]
    pub fn symbol(self, cell: Cell) -> u16 {
        let (decided, drawn) = match self {
            Self::Values => (
                1 + u16::from(cell.is_loss()) + 2 * u16::from(cell.is_late()),
                0,
            ),
            Self::Distances => (cell.plies() % Cell::LATE, ANY),
        };
        let symbol = select_unpredictable(cell == Cell::DRAW, drawn, decided);
        select_unpredictable(cell == Cell::NONE, ANY, symbol)
    }
}

/// Gives the cell that has these symbols. Where the distance does not matter, any will do.
#[inline(always)]
pub(super) fn cell(value: u16, distance: u16) -> Cell {
    let plies = distance + Cell::LATE * u16::from(value > 2);
    match value {
        0 => Cell::DRAW,
        1 | 3 => Cell::win(plies),
        _ => Cell::loss(plies),
    }
}
