//! The two models of position and move: pieces that stand alone, and columns.
//!
//! The generator and the search see only what stands on top. All that lies under it is behind this
//! trait, and `Flat` is empty, so flat games compile to code that has no trace of columns.

use std::{fmt::Debug, hash::Hash};

use super::{Haul, Ply, Stacks, State};
use crate::{
    rules::Kind,
    table::{Bitboard, Table},
};

/// What a position holds besides its tops. `Stacks` can stand for either model.
pub(crate) trait Model: Plain + From<Stacks> + Into<Stacks> {
    /// What a move holds besides its squares.
    type Haul: Plain + From<Haul> + Into<Haul>;
    /// What a capture in progress does.
    type Trail: Copy + Default;

    /// Folds it into a hash.
    fn mix(&self, hash: u64) -> u64;

    fn after_jump<const N: usize>(
        table: &Table<N>,
        state: &State<N, Self>,
        trail: Self::Trail,
        victim: Victim,
    ) -> Self::Trail;

    fn uncovered<const N: usize>(trail: &Self::Trail) -> Uncovered<N>;

    fn haul(trail: &Self::Trail) -> Self::Haul;

    /// Finishes `after`, which has the tops that `ply` would leave in a flat game.
    fn restack<const N: usize>(
        before: &State<N, Self>,
        ply: &Ply<N, Self>,
        after: &mut State<N, Self>,
    );
}

pub(crate) trait Plain: Copy + Debug + Default + Ord + Hash + Send + Sync + 'static {}

impl<T: Copy + Debug + Default + Ord + Hash + Send + Sync + 'static> Plain for T {}

#[derive(Clone, Copy)]
pub(crate) struct Victim {
    pub square: u8,
    pub kind: Kind,
    /// Whether the same move has taken a piece from that square before.
    pub is_uncovered: bool,
}

/// What stands now on the squares that a capture in progress has jumped.
#[derive(Clone, Copy, Default)]
pub(crate) struct Uncovered<const N: usize> {
    pub occupied: Bitboard<N>,
    /// Those that the next jump may take.
    pub foe: Bitboard<N>,
    /// Where a king has taken a man's place, or a man a king's.
    pub kind_changes: Bitboard<N>,
}

/// A piece that is taken leaves the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Flat;

impl Model for Flat {
    type Haul = Self;
    type Trail = ();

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
    fn haul((): &()) -> Self {
        Self
    }

    #[inline(always)]
    fn restack<const N: usize>(_: &State<N>, _: &Ply<N>, _: &mut State<N>) {}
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

empty_when_flat!(Stacks, Haul);
