//! Remembers the evaluations of recent positions, since a search comes to a third of them again.

/// The cache has this many entries, which fit in a core's own memory.
const ENTRIES: usize = 1 << 14;
const SCORE_BITS: u32 = 16;

/// A score cache holds, in each entry, the high bits of a position's hash above its score.
#[derive(Clone)]
pub(super) struct ScoreCache(Box<[u64; ENTRIES]>);

impl ScoreCache {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    /// Gives the score of the position that has `hash`, and asks `evaluate` if it has none.
    #[inline(always)]
    pub fn get_or(&mut self, hash: u64, evaluate: impl FnOnce() -> i32) -> i32 {
        let entry = &mut self.0[hash as usize % ENTRIES];
        if *entry >> SCORE_BITS != hash >> SCORE_BITS {
            *entry = hash >> SCORE_BITS << SCORE_BITS | u64::from(evaluate() as u16);
        }
        i32::from(*entry as i16)
    }
}
