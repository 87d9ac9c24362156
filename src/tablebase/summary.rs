//! Counts the positions of one ending by their values. A file's header has the counts.

use serde::{Deserialize, Serialize};

use super::symbols::{Contents, VALUES};
use crate::{
    Position, Side,
    endgame::{Cell, Tally},
};

/// The totals count the placements that have no streak or offender, for each `Side` to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Totals(pub [SideTotals; 2]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SideTotals {
    /// Counts the quiet positions that have each value's symbol, and then those that have a capture.
    values: [[u64; VALUES]; 2],
    /// Holds the longest distance of a win that comes in time, and the first number that has it.
    pub longest: Option<(u16, u64)>,
}

impl Totals {
    /// Counts the position that has `number`, which stands for so many `placements`.
    #[inline(always)]
    pub fn add(
        &mut self,
        side: Side,
        number: usize,
        cell: Cell,
        can_capture: bool,
        placements: u16,
    ) {
        let totals = &mut self.0[side as usize];
        totals.values[usize::from(can_capture)][usize::from(Contents::Values.symbol(cell))] +=
            u64::from(placements);
        let slowest = totals
            .longest
            .map_or(Cell::win(0), |(plies, _)| Cell::win(plies + 1));
        if (Cell::win(Cell::LATE) < cell) & (cell <= slowest) & (placements > 0) {
            totals.longest = Some((cell.plies(), number as u64));
        }
    }

    /// Adds the totals of `later` numbers.
    pub fn extend(&mut self, later: &Self) {
        for (own, later) in self.0.iter_mut().zip(&later.0) {
            for (count, more) in own
                .values
                .as_flattened_mut()
                .iter_mut()
                .zip(later.values.as_flattened())
            {
                *count += more;
            }
            if later.longest.map(|(plies, _)| plies) > own.longest.map(|(plies, _)| plies) {
                own.longest = later.longest;
            }
        }
    }

    /// Counts the positions with one side to move, and then with the other.
    pub fn positions(&self) -> [u64; 2] {
        self.0.map(|it| it.values.as_flattened().iter().sum())
    }
}

/// A summary counts every placement of one ending, with one side to move, in a game that starts there.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// Counts the positions in which the side to move can capture, with the counts left out.
    pub capturing: Tally,
    /// Counts those in which it cannot.
    pub quiet: Tally,
    /// Counts those of the wins, and then of the losses, that the counts make draws.
    pub drawn_by_counts: [u64; 2],
    /// Counts those for which that is neither proved nor ruled out.
    pub unsettled: [u64; 2],
    /// Holds the win that takes longest to restart the counts and still comes in time, with its plies.
    pub longest_distance: Option<(Position, u16)>,
}

impl Summary {
    /// Counts the capturing and the quiet positions together.
    pub fn all(&self) -> Tally {
        self.capturing.plus(self.quiet)
    }

    pub(super) fn new(
        totals: &SideTotals,
        is_exact: bool,
        longest_distance: Option<(Position, u16)>,
    ) -> Self {
        let [quiet, capturing] =
            totals
                .values
                .map(|[draws, wins, losses, late_wins, late_losses]| Tally {
                    wins: wins + late_wins,
                    draws,
                    losses: losses + late_losses,
                });
        let late = [3, 4].map(|symbol| totals.values[0][symbol] + totals.values[1][symbol]);
        let (drawn_by_counts, unsettled) = if is_exact {
            (late, [0; 2])
        } else {
            ([0; 2], late)
        };
        Self {
            capturing,
            quiet,
            drawn_by_counts,
            unsettled,
            longest_distance,
        }
    }
}
