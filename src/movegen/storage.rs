//! Defines what a position stores besides its men and kings: nothing in `Flat`, columns in `Stacks`,
//! and named kinds and offenders in `Kinds`.
//!
//! `Flat` is empty, so its games compile to code that has no trace of the others.

use std::{
    fmt::Debug,
    hash::Hash,
    panic::{RefUnwindSafe, UnwindSafe},
};

use super::{Kinds, Penalties, Prisoners, RawMove, Stacks, State};
use crate::{
    cpu::called,
    rules::Kind,
    table::{Bitboard, Table, WIDEST},
};

/// A storage is what a position holds besides its three bitboards. Each method has the default for a
/// storage that lacks what it asks about.
pub(crate) trait Storage: Plain + From<AnyStorage> + Into<AnyStorage> {
    /// Says whether there can be pieces under the tops.
    const HAS_STACKS: bool = false;
    /// Says whether there can be named kinds, demotions, huffs and bonuses.
    const HAS_KINDS: bool = false;

    /// Holds what a move records besides its squares.
    type Effects: Plain + From<AnyEffects> + Into<AnyEffects>;
    /// Holds what a capture in progress has done to the columns.
    type CaptureState: Copy + Default;

    /// Folds all that it holds into `hash`.
    #[inline(always)]
    fn mix(&self, hash: u64) -> u64 {
        hash
    }

    #[inline(always)]
    fn stacks(&self) -> Stacks {
        Stacks::default()
    }

    #[inline(always)]
    fn kinds<const N: usize>(&self) -> Kinds<N> {
        Kinds::default()
    }

    #[inline(always)]
    fn set_kinds<const N: usize>(&mut self, _: Kinds<N>) {}

    #[inline(always)]
    fn penalties(_: Self::Effects) -> Penalties {
        Penalties::default()
    }

    #[inline(always)]
    fn after_jump<const N: usize>(
        _: &Table<N>,
        _: &State<N, Self>,
        capture_state: Self::CaptureState,
        _: Victim,
    ) -> Self::CaptureState {
        capture_state
    }

    #[inline(always)]
    fn uncovered<const N: usize>(_: &Self::CaptureState) -> Uncovered<N> {
        Uncovered::default()
    }

    #[inline(always)]
    fn effects(_: &Self::CaptureState) -> Self::Effects {
        Self::Effects::default()
    }

    /// Finishes the last state, which has the tops that the move would leave of the first in a flat game.
    #[inline(always)]
    fn restack<const N: usize>(_: &State<N, Self>, _: &RawMove<N, Self>, _: &mut State<N, Self>) {}
}

pub(crate) trait Plain:
    Copy + Debug + Default + Ord + Hash + Send + Sync + UnwindSafe + RefUnwindSafe + 'static
{
}

impl<T: Copy + Debug + Default + Ord + Hash + Send + Sync + UnwindSafe + RefUnwindSafe + 'static>
    Plain for T
{
}

/// Runs `work` in place, or as a call on a wide board with kinds. The code for those is many times as
/// long, and a copy of it for each caller would slow the build. Wasm is downloaded, so there only the plainest
/// games have it in place.
#[inline(always)]
pub(super) fn called_if_long<const N: usize, S: Storage, T>(work: impl FnOnce() -> T) -> T {
    const IS_WASM: bool = cfg!(target_family = "wasm");
    if const { N > 1 && S::HAS_KINDS || IS_WASM && (N > 1 || S::HAS_KINDS || S::HAS_STACKS) } {
        called(work)
    } else {
        work()
    }
}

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
    type Effects = Self;
    type CaptureState = ();
}

/// `AnyStorage` holds what any storage does. It keeps positions, and no generator uses it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct AnyStorage {
    pub stacks: Stacks,
    pub kinds: Kinds<WIDEST>,
}

/// `AnyEffects` holds what a move of any storage records besides its squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct AnyEffects {
    pub prisoners: Prisoners,
    pub penalties: Penalties,
}

impl Storage for AnyStorage {
    const HAS_STACKS: bool = true;
    const HAS_KINDS: bool = true;

    type Effects = AnyEffects;
    type CaptureState = ();

    fn mix(&self, hash: u64) -> u64 {
        self.kinds.mix(self.stacks.mix(hash))
    }

    #[inline(always)]
    fn stacks(&self) -> Stacks {
        self.stacks
    }

    #[inline(always)]
    fn kinds<const N: usize>(&self) -> Kinds<N> {
        self.kinds.resize()
    }

    #[inline(always)]
    fn set_kinds<const N: usize>(&mut self, kinds: Kinds<N>) {
        self.kinds = kinds.resize();
    }

    #[inline(always)]
    fn penalties(effects: AnyEffects) -> Penalties {
        effects.penalties
    }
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

empty_when_flat!(AnyStorage, AnyEffects);
