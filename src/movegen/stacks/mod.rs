//! Stores positions with columns, as in Bashni and Lasca. A jump takes only the top piece of a
//! column, and puts it under the jumper.

mod columns;

pub(crate) use columns::{Pile, Stacks};

use super::{
    AnyEffects, AnyStorage, RawMove, State, Storage,
    storage::{Uncovered, Victim},
};
use crate::{
    rules::{Kind, Removal, Reversal},
    table::{Bitboard, Table},
};

/// The prisoners are the pieces that a capture takes. With its squares, they decide the position
/// after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Prisoners {
    count: u8,
    /// Has a bit for each jump that takes a king, the first lowest.
    kings: u64,
    /// Marks those that lay under a top piece when the move began, as bits of `BitRange`s.
    dug_out: u64,
}

impl Prisoners {
    /// Counts the jumps over a square that the same move has jumped before.
    pub fn repeated_jumps(self) -> u32 {
        self.dug_out.count_ones()
    }
}

/// A capture state is what a capture in progress has taken and uncovered so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct CaptureState {
    prisoners: Prisoners,
    uncovered: Uncovered<1>,
    /// Holds the square just jumped, if the piece may not turn back to it.
    behind: Bitboard<1>,
}

impl From<AnyStorage> for Stacks {
    #[inline(always)]
    fn from(any: AnyStorage) -> Self {
        any.stacks
    }
}

impl From<Stacks> for AnyStorage {
    #[inline(always)]
    fn from(stacks: Stacks) -> Self {
        Self {
            stacks,
            ..Self::default()
        }
    }
}

impl From<AnyEffects> for Prisoners {
    #[inline(always)]
    fn from(any: AnyEffects) -> Self {
        any.prisoners
    }
}

impl From<Prisoners> for AnyEffects {
    #[inline(always)]
    fn from(prisoners: Prisoners) -> Self {
        Self {
            prisoners,
            ..Self::default()
        }
    }
}

impl Storage for Stacks {
    const HAS_STACKS: bool = true;

    type Effects = Prisoners;
    type CaptureState = CaptureState;

    #[inline(always)]
    fn mix(&self, hash: u64) -> u64 {
        self.words().mix(hash)
    }

    #[inline(always)]
    fn stacks(&self) -> Stacks {
        *self
    }

    #[inline(always)]
    fn after_jump<const N: usize>(
        table: &Table<N>,
        state: &State<N, Self>,
        CaptureState {
            mut prisoners,
            mut uncovered,
            ..
        }: CaptureState,
        victim: Victim,
    ) -> CaptureState {
        prisoners.kings |= u64::from(victim.kind == Kind::King) << prisoners.count;
        prisoners.count += 1;
        let square = Bitboard::bit(victim.square);
        if table.removal == Removal::Immediate && state.storage.is_tall(victim.square) {
            let range = state.storage.range(victim.square);
            let mut gone = (prisoners.dug_out & range.bits()).count_ones() as u8;
            if victim.is_uncovered {
                prisoners.dug_out |= 1 << (range.start + gone);
                gone += 1;
            }
            let top = state.storage.at(range).without_first(gone).top();
            let was = state.kind_at(victim.square);
            set(&mut uncovered.occupied, square, top.is_some());
            set(
                &mut uncovered.foe,
                square,
                top.is_some_and(|it| it.side != state.side),
            );
            set(
                &mut uncovered.kind_changes,
                square,
                top.is_some_and(|it| it.kind != was),
            );
        }
        let behind = match table.reversal {
            Reversal::Forbidden => square,
            Reversal::Allowed => Bitboard::none(),
        };
        CaptureState {
            prisoners,
            uncovered,
            behind,
        }
    }

    #[inline(always)]
    fn uncovered<const N: usize>(
        CaptureState {
            uncovered, behind, ..
        }: &CaptureState,
    ) -> Uncovered<N> {
        Uncovered {
            occupied: uncovered.occupied.resize(),
            foe: (uncovered.foe & !*behind).resize(),
            kind_changes: uncovered.kind_changes.resize(),
        }
    }

    #[inline(always)]
    fn effects(capture_state: &CaptureState) -> Prisoners {
        capture_state.prisoners
    }

    #[inline(always)]
    fn restack<const N: usize>(
        before: &State<N, Self>,
        mv: &RawMove<N, Self>,
        after: &mut State<N, Self>,
    ) {
        let mut stacks = before.storage;
        let carried = stacks.replace(mv.from, Pile::default());
        for square in mv.taken.bits() {
            if !before.storage.is_tall(square) {
                continue;
            }

            let range = before.storage.range(square);
            let gone = (mv.effects.dug_out & range.bits()).count_ones() as u8;
            let left = before.storage.at(range).without_first(gone);
            let Some(top) = left.top() else {
                stacks.replace(square, left);
                continue;
            };
            stacks.replace(square, left.without_first(1));
            let owner = if top.side == after.side {
                &mut after.own
            } else {
                &mut after.foe
            };
            *owner |= Bitboard::bit(square);
            set(&mut after.kings, Bitboard::bit(square), top.is_king());
        }
        let prisoners = Pile::of(after.side, mv.effects.kings, mv.effects.count);
        stacks.replace(mv.to, carried.over(prisoners));
        after.storage = stacks;
    }
}

#[inline(always)]
fn set<const N: usize>(squares: &mut Bitboard<N>, square: Bitboard<N>, is_in: bool) {
    *squares = if is_in {
        *squares | square
    } else {
        *squares & !square
    };
}
