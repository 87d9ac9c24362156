//! Orders the moves of a node by the history heuristic, so that the search tries the likeliest
//! first.

use super::search::Frame;
use crate::{
    movegen::{RawMove, State, Storage},
    rules::Goal,
};

const CERTAIN: i32 = 1 << 14;
const REPLIES: usize = 1 << 16;
const UNTRIED: u16 = CERTAIN as u16 / 4;

/// The history keeps a running estimate of how often each move has been the best, by side, start
/// and end.
#[derive(Clone)]
pub(super) struct History {
    chances: Vec<u16>,
    /// Holds what the move before adds to each chance, by a hash of the two.
    replies: Box<[i16; REPLIES]>,
    likes_material: bool,
}

impl History {
    pub fn new<const N: usize>(goal: Goal) -> Self {
        Self {
            chances: vec![UNTRIED; 2 * 64 * N * 64 * N],
            replies: bytemuck::zeroed_box(),
            likes_material: goal != Goal::Giveaway,
        }
    }

    pub fn clear(&mut self) {
        self.chances.fill(UNTRIED);
        self.replies.fill(0);
    }

    /// Makes a candidate of each of the moves of `frame`.
    #[inline(always)]
    pub fn order<const N: usize, S: Storage>(&self, state: &State<N, S>, frame: &mut Frame<N, S>) {
        frame.order.clear();
        for (index, mv) in frame.moves.iter().enumerate() {
            frame.order.push(Candidate::new(
                self.score(state, frame.last_move, mv),
                index,
            ));
        }
    }

    #[inline(always)]
    fn index<const N: usize, S: Storage>(state: &State<N, S>, mv: &RawMove<N, S>) -> usize {
        (state.side as usize * 64 * N + usize::from(mv.from)) * 64 * N + usize::from(mv.to)
    }

    #[inline(always)]
    fn reply_index(index: usize, last_move: [u8; 2]) -> usize {
        let both = (index as u64) << 16 | u64::from(u16::from_be_bytes(last_move));
        (both.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - REPLIES.ilog2())) as usize
    }

    /// Scores a move for ordering. Higher goes first.
    #[inline(always)]
    fn score<const N: usize, S: Storage>(
        &self,
        state: &State<N, S>,
        last_move: [u8; 2],
        mv: &RawMove<N, S>,
    ) -> i32 {
        let gain = if mv.is_capture() {
            mv.taken.len() + (mv.taken & state.kings).len()
        } else {
            0
        } + u32::from(mv.crowns)
            + u32::from(mv.penalties().removed.square().is_some());
        let gain = (gain as i32 - i32::from(mv.penalties().is_offence)) * CERTAIN / 2;
        let index = Self::index(state, mv);
        i32::from(self.chances[index])
            + i32::from(self.replies[Self::reply_index(index, last_move)])
            + if self.likes_material { gain } else { -gain }
    }

    #[inline(always)]
    pub fn update<const N: usize, S: Storage>(
        &mut self,
        state: &State<N, S>,
        last_move: [u8; 2],
        mv: &RawMove<N, S>,
        was_best: bool,
    ) {
        let index = Self::index(state, mv);
        let (chance, reply) = (
            &mut self.chances[index],
            &mut self.replies[Self::reply_index(index, last_move)],
        );
        let error = if was_best { CERTAIN } else { 0 } - i32::from(*chance);
        *chance = (i32::from(*chance) + error / 16) as u16;
        *reply += ((error - i32::from(*reply)) / 8) as i16;
    }
}

/// A candidate is a move that waits to be searched. It is one number, so that the best is found with no branch:
/// the score is in the high half, and the low half falls as the index in the generator's list rises.
#[derive(Clone, Copy)]
pub(super) struct Candidate(i64);

impl Candidate {
    #[inline(always)]
    fn new(score: i32, index: usize) -> Self {
        Self(i64::from(score) << 32 | i64::from(!(index as u32)))
    }

    /// Gives the same move, to be searched before all others.
    #[inline(always)]
    pub fn first(self) -> Self {
        Self::new(i32::MAX, self.index())
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        !(self.0 as u32) as usize
    }
}

/// Moves the most promising of `order[next..]` to `next`, and gives its index in the move list.
#[inline(always)]
pub(super) fn pick(order: &mut [Candidate], next: usize) -> usize {
    /// Past this many, picking one at a time would be quadratic, and the order hardly matters.
    const SORTED: usize = 64;
    if next < SORTED {
        let mut best = order[next].0;
        for other in &mut order[next + 1..] {
            (best, other.0) = (best.max(other.0), best.min(other.0));
        }
        order[next].0 = best;
    }
    order[next].index()
}
