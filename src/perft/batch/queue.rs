//! Stores rows of bitboards a column at a time, so that a vector of rows is one load.

use super::lanes::{Lanes, MAX_LANES, Mask};
use crate::table::{Bitboard, Bits, unrolled};

/// A queue holds this many rows, which is a power of two. Indices wrap at it, so no access needs a
/// check; code that may pass it looks at the length afterwards.
pub(super) const CAPACITY: usize = 1024;

/// A column holds one word of every row, with room for a whole vector at the last index.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Column([u64; CAPACITY + MAX_LANES]);

impl Column {
    const EMPTY: Self = Self([0; CAPACITY + MAX_LANES]);

    #[inline(always)]
    fn load<V: Lanes>(&self, row: usize) -> V {
        V::load(
            self.0[row % CAPACITY..]
                .first_chunk()
                .unwrap_or(&[0; MAX_LANES]),
        )
    }

    #[inline(always)]
    fn store<V: Lanes>(&mut self, row: usize, mask: Mask, words: V) {
        if let Some(room) = self.0[row % CAPACITY..].first_chunk_mut() {
            words.store_packed(mask, room);
        }
    }
}

/// A queue is a list of rows, each of `SETS` bitboards of `N` words and `TAGS` single words.
pub(super) struct Queue<const N: usize, const SETS: usize, const TAGS: usize> {
    sets: [[Column; N]; SETS],
    tags: [Column; TAGS],
    pub len: usize,
}

impl<const N: usize, const SETS: usize, const TAGS: usize> Queue<N, SETS, TAGS> {
    #[inline(never)]
    pub fn new() -> Box<Self> {
        Box::new(Self {
            sets: [[Column::EMPTY; N]; SETS],
            tags: [Column::EMPTY; TAGS],
            len: 0,
        })
    }

    /// Says whether rows have been lost.
    #[inline(always)]
    pub fn has_overflowed(&self) -> bool {
        self.len >= CAPACITY
    }

    /// Adds the lanes in `mask` as rows.
    #[inline(always)]
    pub fn push<V: Lanes>(&mut self, mask: Mask, sets: [Bits<V, N>; SETS], tags: [V; TAGS]) {
        let row = self.len;
        unrolled!(set in SETS => {
            unrolled!(word in N => self.sets[set][word].store(row, mask, sets[set].0[word]));
        });
        unrolled!(tag in TAGS => self.tags[tag].store(row, mask, tags[tag]));
        self.len = row
            + if V::COUNT == 1 {
                usize::from(mask)
            } else {
                mask.count_ones() as usize
            };
    }

    /// Fills the last vector up with empty rows, so that no pass needs to know where the rows end.
    #[inline(always)]
    pub fn pad<V: Lanes>(&mut self) {
        let len = self.len;
        self.push(
            V::first(V::COUNT),
            [Bits::<V, N>::none(); SETS],
            [V::splat(0); TAGS],
        );
        self.len = len;
    }

    /// Empties it, and gives the first row of each vector, which can be read until the next push.
    #[inline(always)]
    pub fn take_rows<V: Lanes>(&mut self) -> impl Iterator<Item = usize> + use<V, N, SETS, TAGS> {
        self.pad::<V>();
        (0..std::mem::take(&mut self.len).div_ceil(V::COUNT)).map(|vector| vector * V::COUNT)
    }

    #[inline(always)]
    pub fn replace_first_set<V: Lanes>(&mut self, row: usize, set: Bits<V, N>) {
        unrolled!(word in N => self.sets[0][word].store(row, V::first(V::COUNT), set.0[word]));
    }

    /// Loads one vector of rows, from `row` on. Lanes past the end hold leftovers.
    #[inline(always)]
    pub fn sets<V: Lanes>(&self, row: usize) -> [Bits<V, N>; SETS] {
        let mut sets = [Bits::none(); SETS];
        unrolled!(set in SETS => {
            unrolled!(word in N => sets[set].0[word] = self.sets[set][word].load(row));
        });
        sets
    }

    #[inline(always)]
    pub fn tag<V: Lanes>(&self, row: usize) -> V {
        self.tags[0].load(row)
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> [Bitboard<N>; SETS] {
        self.sets(row)
    }
}

/// Queues positions with the same side to move: its pieces, the other side's, and the kings.
pub(super) type Positions<const N: usize> = Queue<N, 3, 0>;
