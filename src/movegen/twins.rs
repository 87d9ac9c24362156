//! Merges twins: two ways to make a move that have the same ends and the same result, because one jumps
//! a piece that the other removes as a huff or a bonus.

use std::collections::HashMap;

use super::{Generator, RawMove, Removed, State, Storage};
use crate::table::Bitboard;

/// With this many hashes, few positions have two captures that share one by chance.
const HASHES: usize = 4096;

/// A twin filter shows that the captures of one position have no twins, far sooner than a search does.
pub(super) struct TwinFilter {
    /// Has a bit for the hash of each capture so far.
    seen: [u64; HASHES / 64],
    pub may_have_twins: bool,
}

impl TwinFilter {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            seen: [0; _],
            may_have_twins: false,
        }
    }

    /// Adds a bare capture of `state`, which follows the huff of the piece on `huffed`.
    #[inline(always)]
    pub fn add<const N: usize, S: Storage>(
        &mut self,
        generator: &Generator<N, S>,
        state: &State<N, S>,
        capture: &RawMove<N, S>,
        huffed: Option<u8>,
    ) {
        // A bonus can make up for any difference in the pieces that are jumped.
        let gone = (capture.taken | huffed.map_or(Bitboard::none(), Bitboard::bit))
            .only_if(generator.has_huff);
        let hash =
            gone.mix(u64::from(capture.from) << 56 | u64::from(capture.to) << 48) as usize % HASHES;
        self.may_have_twins |= self.seen[hash / 64] >> (hash % 64) & 1 != 0;
        self.seen[hash / 64] |= 1 << (hash % 64);
        if huffed.is_none() && capture.taken.meets(state.offenders()) {
            self.may_have_twins |= generator.may_have_quiet_twin(state, capture);
        }
    }
}

impl<const N: usize, S: Storage> Generator<N, S> {
    /// Says whether the huff of the one piece that `capture` takes may open a quiet move with its ends.
    #[inline(always)]
    fn may_have_quiet_twin(&self, state: &State<N, S>, capture: &RawMove<N, S>) -> bool {
        let mut victims = capture.taken.bits();
        let (victim, second) = (victims.next(), victims.next());
        let piece = self.side(state.side).piece(state.kind_at(capture.from));
        second.is_none()
            && (self.tracks.is_some() || piece.moves.iter().any(|ray| ray.is_flying))
            && [false, true].into_iter().any(|crowns| {
                self.is_quiet_move(
                    &state.after_huff(victim),
                    &RawMove::quiet(capture.from, capture.to, crowns),
                )
            })
    }

    /// Keeps one of the moves that have the same ends and result: one that removes nothing, if there
    /// is such a one.
    #[cold]
    pub(super) fn merge_twins(&self, state: &State<N, S>, moves: &mut Vec<RawMove<N, S>>) {
        moves.sort_unstable();
        let mut kept = Vec::with_capacity(moves.len());
        let mut results = HashMap::new();
        for same_ends in moves.chunk_by(|one, next| (one.from, one.to) == (next.from, next.to)) {
            if same_ends.iter().all(|mv| mv.bare() == same_ends[0].bare()) {
                kept.extend(same_ends);
                continue;
            }
            results.clear();
            for &mv in same_ends {
                let index = *results.entry(self.play(state, &mv)).or_insert(kept.len());
                match kept.get_mut(index) {
                    None => kept.push(mv),
                    Some(twin) if mv.penalties().removed == Removed::Nothing => *twin = mv,
                    Some(_) => {}
                }
            }
        }
        *moves = kept;
    }
}
