//! Defines the two kinds of position storage: `Flat` for pieces that stand alone, and `Stacks` for
//! columns.
//!
//! The generator and the search see only the tops, which are the top pieces of columns. All that
//! lies under them is behind `Storage`, and `Flat` is empty, so flat games compile to code that has
//! no trace of columns.

use std::{fmt::Debug, hash::Hash};

use super::{Prisoners, RawMove, Stacks, State};
use crate::{
    rules::Kind,
    table::{Bitboard, Table},
};

/// A storage is what a position holds besides its tops. `Stacks` can stand for either kind.
pub(crate) trait Storage: Plain + From<Stacks> + Into<Stacks> {
    /// Says whether there can be pieces under the tops.
    const HAS_STACKS: bool;

    /// Holds what a move records besides its squares.
    type Effects: Plain + From<Prisoners> + Into<Prisoners>;
    /// Holds what a capture in progress has done to the columns.
    type CaptureState: Copy + Default;

    /// Folds the buried pieces into `hash`.
    fn mix(&self, hash: u64) -> u64;

    fn after_jump<const N: usize>(
        table: &Table<N>,
        state: &State<N, Self>,
        capture_state: Self::CaptureState,
        victim: Victim,
    ) -> Self::CaptureState;

    fn uncovered<const N: usize>(capture_state: &Self::CaptureState) -> Uncovered<N>;

    fn effects(capture_state: &Self::CaptureState) -> Self::Effects;

    /// Finishes `after`, which has the tops that `mv` would leave in a flat game.
    fn restack<const N: usize>(
        before: &State<N, Self>,
        mv: &RawMove<N, Self>,
        after: &mut State<N, Self>,
    );
}

pub(crate) trait Plain: Copy + Debug + Default + Ord + Hash + Send + Sync + 'static {}

impl<T: Copy + Debug + Default + Ord + Hash + Send + Sync + 'static> Plain for T {}

/// A victim is the piece that one jump takes.
#[derive(Clone, Copy)]
pub(crate) struct Victim {
    pub square: u8,
    pub kind: Kind,
    /// Says whether the same move has taken a piece from that square before.
    pub is_uncovered: bool,
}

/// `Uncovered` says what stands now on the squares that a capture in progress has jumped.
#[derive(Clone, Copy, Default)]
pub(crate) struct Uncovered<const N: usize> {
    pub occupied: Bitboard<N>,
    /// Holds the uncovered pieces that the next jump may take.
    pub foe: Bitboard<N>,
    /// Marks where a king has taken a man's place, or a man a king's.
    pub kind_changes: Bitboard<N>,
}

/// `Flat` is the empty storage of games in which a piece that is taken leaves the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Flat;

impl Storage for Flat {
    const HAS_STACKS: bool = false;

    type Effects = Self;
    type CaptureState = ();

    #[inline(always)]
    fn mix(&self, hash: u64) -> u64 {
        hash
    }

    #[inline(always)]
    fn after_jump<const N: usize>(_: &Table<N>, _: &State<N>, (): (), _: Victim) {}

    #[inline(always)]
    fn uncovered<const N: usize>((): &()) -> Uncovered<N> {
        Uncovered::default()
    }

    #[inline(always)]
    fn effects((): &()) -> Self {
        Self
    }

    #[inline(always)]
    fn restack<const N: usize>(_: &State<N>, _: &RawMove<N>, _: &mut State<N>) {}
}

macro_rules! empty_when_flat {
    ($($full:ty),*) => {$(
        impl From<$full> for Flat {
            #[inline(always)]
            fn from(_: $full) -> Self {
                Self
            }
        }

        impl From<Flat> for $full {
            #[inline(always)]
            fn from(_: Flat) -> Self {
                Self::default()
            }
        }
    )*};
}

empty_when_flat!(Stacks, Prisoners);
