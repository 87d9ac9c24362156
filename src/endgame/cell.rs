//! Packs a position's value into two bytes, and keeps a table of those.

use std::{
    hint::select_unpredictable,
    sync::atomic::{AtomicU16, Ordering::Relaxed},
};

use super::Value;
use crate::diagnostics::{Code, Diagnostic, Error, Result};

/// A cell is a value for the side to move, with its distance in plies. A greater cell is a better one.
///
/// The distance is to the end of the game, or under a [`Countdown`](super::Countdown) to the next move that
/// restarts the counts. Distances from `LATE` up mark a win that the counts cut short.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell(u16);

impl Cell {
    /// Stands where there is no position, or no value yet. Any value is better.
    pub const NONE: Self = Self(0);
    pub const DRAW: Self = Self(1 << 14);
    pub const LATE: u16 = 1 << 13;
    /// No win may take this many plies, nor be late by as many.
    pub const MAX_PLIES: u16 = 8_000;

    #[inline(always)]
    pub fn win(plies: u16) -> Self {
        Self((2 * Self::DRAW.0 - 1).wrapping_sub(plies))
    }

    #[inline(always)]
    pub fn loss(plies: u16) -> Self {
        Self(plies.wrapping_add(1))
    }

    #[inline(always)]
    pub fn is_win(self) -> bool {
        self > Self::DRAW
    }

    #[inline(always)]
    pub fn is_loss(self) -> bool {
        self < Self::DRAW
    }

    /// Gives the distance of a win or a loss.
    #[inline(always)]
    pub fn plies(self) -> u16 {
        select_unpredictable(
            self.is_win(),
            2 * Self::DRAW.0 - 1 - self.0,
            self.0.wrapping_sub(1),
        )
    }

    #[inline(always)]
    pub fn is_late(self) -> bool {
        (self != Self::DRAW) & (self.plies() >= Self::LATE)
    }

    /// Gives the same value, which is late if its distance is past `limit`.
    #[inline(always)]
    pub fn within(self, limit: u16) -> Self {
        match self {
            Self::NONE | Self::DRAW => self,
            _ if self.plies() <= limit || self.is_late() => self,
            _ if self.is_win() => Self::win(Self::LATE),
            _ => Self::loss(Self::LATE),
        }
    }

    /// Gives the value for the other side, at another distance.
    #[inline(always)]
    pub fn turned(self, plies: u16) -> Self {
        let decided = select_unpredictable(self.is_win(), Self::loss(plies), Self::win(plies));
        select_unpredictable(self == Self::DRAW, self, decided)
    }

    /// Gives the value of a cell whose distance is to the end of the game.
    #[inline(always)]
    pub fn value(self) -> Value {
        match self {
            Self::DRAW | Self::NONE => Value::Draw,
            _ if self.is_win() => Value::Win(self.plies()),
            _ => Value::Loss(self.plies()),
        }
    }
}

/// The cells hold one value for each number of an index, and whether the side to move can capture there.
/// Threads may fill different parts at once.
pub(crate) struct Cells(Vec<AtomicU16>);

impl Cells {
    pub const BYTES_EACH: u64 = 2;
    const CAN_CAPTURE: u16 = 1 << 15;

    /// Makes cells that have no values. The system gives them memory as they are filled.
    pub fn new(count: u64) -> Result<Self> {
        let count = usize::try_from(count).map_err(|_| lack_of_memory())?;
        bytemuck::try_zeroed_vec(count)
            .map(Self)
            .map_err(|()| lack_of_memory())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> Cell {
        Cell(self.0[number].load(Relaxed) & !Self::CAN_CAPTURE)
    }

    #[inline(always)]
    pub fn can_capture(&self, number: usize) -> bool {
        self.0[number].load(Relaxed) & Self::CAN_CAPTURE != 0
    }

    #[inline(always)]
    pub fn set(&self, number: usize, cell: Cell, can_capture: bool) {
        self.0[number].store(
            cell.0 | (Self::CAN_CAPTURE * u16::from(can_capture)),
            Relaxed,
        );
    }

    /// Gives the plies of the longest win or loss.
    pub fn longest(&self) -> u16 {
        let lengths = (0..self.len()).filter_map(|number| self.get(number).value().plies());
        lengths.max().unwrap_or(0)
    }
}

pub(super) fn lack_of_memory() -> Error {
    let message = "this machine does not have as much memory as the limit allows";
    Diagnostic::error(Code::OutOfMemory, message)
        .help("solve fewer pieces")
        .into()
}
