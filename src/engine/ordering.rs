//! Orders the moves of a node by the history heuristic, so that the search tries the likeliest
//! first.

use crate::{
    movegen::{RawMove, State, Storage},
    rules::Goal,
};

const CERTAIN: i32 = 1 << 14;

/// The history keeps a running estimate of how often each move has been the best, by side, start
/// and end.
pub(super) struct History {
    chances: Vec<u16>,
    likes_material: bool,
}

impl History {
    pub fn new<const N: usize>(goal: Goal) -> Self {
        Self {
            chances: vec![CERTAIN as u16 / 4; 2 * 64 * N * 64 * N],
            likes_material: goal != Goal::Giveaway,
        }
    }

    #[inline(always)]
    fn index<const N: usize, S: Storage>(state: &State<N, S>, mv: &RawMove<N, S>) -> usize {
        (state.side as usize * 64 * N + usize::from(mv.from)) * 64 * N + usize::from(mv.to)
    }

    /// Scores a move for ordering. Higher goes first.
    #[inline(always)]
    pub fn score<const N: usize, S: Storage>(
        &self,
        state: &State<N, S>,
        mv: &RawMove<N, S>,
    ) -> i32 {
        let gain = if mv.is_capture() {
            mv.taken.len() + (mv.taken & state.kings).len()
        } else {
            0
        } + u32::from(mv.crowns)
            + u32::from(mv.penalties().removed.square().is_some());
        let gain = (gain as i32 - i32::from(mv.penalties().is_offence)) * CERTAIN / 2;
        i32::from(self.chances[Self::index(state, mv)])
            + if self.likes_material { gain } else { -gain }
    }

    #[inline(always)]
    pub fn update<const N: usize, S: Storage>(
        &mut self,
        state: &State<N, S>,
        mv: &RawMove<N, S>,
        was_best: bool,
    ) {
        let chance = &mut self.chances[Self::index(state, mv)];
        let target = if was_best { CERTAIN } else { 0 };
        *chance = (i32::from(*chance) + (target - i32::from(*chance)) / 32) as u16;
    }
}

/// A candidate is a move that waits to be searched.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub score: i32,
    /// Holds its index in the generator's list.
    pub index: u32,
}

/// Moves the most promising of `order[next..]` to `next`, and gives its index in the move list.
#[inline(always)]
pub(super) fn pick(order: &mut [Candidate], next: usize) -> usize {
    /// Past this many, picking one at a time would be quadratic, and the order hardly matters.
    const SORTED: usize = 64;
    if next < SORTED {
        let (mut best, mut highest) = (next, i32::MIN);
        for (offset, candidate) in order[next..].iter().enumerate() {
            if candidate.score > highest {
                (best, highest) = (next + offset, candidate.score);
            }
        }
        order.swap(next, best);
    }
    order[next].index as usize
}
