//! Implements the transposition table, in which the threads of a search remember the positions that
//! they have seen.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;

use super::score::PROVED;

/// A bound says whether a stored score is exact, or the least or the most that it can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Exact,
    Lower,
    Upper,
}

/// An entry is what the search has found of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub score: i32,
    pub depth: i32,
    pub bound: Bound,
    /// Holds the best move's index in the generator's list.
    pub best: Option<u16>,
}

impl Entry {
    #[inline(always)]
    pub fn cuts_off(&self, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::Lower => self.score >= beta,
            Bound::Upper => self.score <= alpha,
        }
    }
}

/// A slot holds a packed entry, after its exclusive or with the position's hash. If two threads write it at once
/// and leave a half each, it then matches no hash.
#[derive(Default, Zeroable)]
struct Slot([AtomicU64; 2]);

impl Slot {
    /// Gives the hash and the packed entry.
    #[inline(always)]
    fn read(&self) -> [u64; 2] {
        let packed = self.0[1].load(Relaxed);
        [self.0[0].load(Relaxed) ^ packed, packed]
    }

    #[inline(always)]
    fn write(&self, hash: u64, packed: u64) {
        self.0[0].store(hash ^ packed, Relaxed);
        self.0[1].store(packed, Relaxed);
    }
}

/// A bucket has a slot for its deepest entry, and one for its latest.
type Bucket = [Slot; 2];

/// The transposition table stores each position's hash with its packed `Entry`. Plain numbers let
/// the system hand out zeroed pages only as they are used, so a short search pays for little of a
/// large table.
pub(super) struct TranspositionTable {
    buckets: Vec<Bucket>,
    generation: u8,
}

impl TranspositionTable {
    /// Makes a table of `bytes`, halving that until the system has so much to give.
    pub fn new(bytes: usize) -> Self {
        let sizes = std::iter::successors(Some(bytes / size_of::<Bucket>()), |size| Some(size / 2));
        let buckets = sizes
            .take_while(|&size| size > 0)
            .find_map(|size| bytemuck::try_zeroed_vec(size).ok());
        Self {
            buckets: buckets.unwrap_or_else(|| vec![Bucket::default()]),
            generation: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.buckets[..])
    }

    /// Empties the table. That also has the system hand out all its pages, so that no search pays for them.
    pub fn clear(&mut self) {
        for bucket in &mut self.buckets {
            *bucket = Bucket::default();
        }
        self.generation = 0;
    }

    pub fn start_search(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }

    #[inline(always)]
    fn index(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize
    }

    /// Starts to bring the entries for `hash` into the cache.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch_index::prefetch_index(&self.buckets, self.index(hash));
    }

    /// Looks a position up. Wins are stored as seen from their position, and read back as seen from
    /// the root, `ply` plies up.
    #[inline(always)]
    pub fn get(&self, hash: u64, ply: i32) -> Option<Entry> {
        let [deepest, latest] = &self.buckets[self.index(hash)];
        let (deepest, latest) = (deepest.read(), latest.read());
        let [found, packed] = if deepest[0] == hash { deepest } else { latest };
        if found != hash {
            return None;
        }
        let score = i32::from(packed as i16);
        Some(Entry {
            score: if score.abs() > PROVED {
                score - ply * score.signum()
            } else {
                score
            },
            best: ((packed >> 16) as u16).checked_sub(1),
            depth: i32::from((packed >> 32) as u8),
            bound: [Bound::Exact, Bound::Lower, Bound::Upper]
                [usize::from((packed >> 40) as u8) % 3],
        })
    }

    #[inline(always)]
    pub fn put(
        &self,
        hash: u64,
        ply: i32,
        Entry {
            score,
            depth,
            bound,
            best,
        }: Entry,
    ) {
        let score = if score.abs() > PROVED {
            score + ply * score.signum()
        } else {
            score
        };
        let packed = u64::from(score as u16)
            | u64::from(best.map_or(0, |index| index.wrapping_add(1))) << 16
            | (depth as u64) << 32
            | (bound as u64) << 40
            | u64::from(self.generation) << 48;
        let [deepest, latest] = &self.buckets[self.index(hash)];
        let [kept_hash, kept] = deepest.read();
        let is_stale = (kept >> 48) as u8 != self.generation;
        let slot = if kept_hash == hash || is_stale || depth as u8 >= (kept >> 32) as u8 {
            deepest
        } else {
            latest
        };
        slot.write(hash, packed);
    }
}

#[cfg(test)]
mod tests {
    use super::{
        super::score::{DECIDED, WIN},
        *,
    };

    const PLAIN: Entry = Entry {
        score: 0,
        depth: 1,
        bound: Bound::Exact,
        best: None,
    };

    #[test]
    fn every_field_is_read_back_as_it_was_put() {
        let mut table = TranspositionTable::new(1 << 10);
        for score in [-WIN, -DECIDED, -PROVED, -1, 0, 1, PROVED, DECIDED, WIN] {
            for bound in [Bound::Exact, Bound::Lower, Bound::Upper] {
                for (depth, best) in [(1, None), (64, Some(0)), (255, Some(u16::MAX - 1))] {
                    let entry = Entry {
                        score,
                        depth,
                        bound,
                        best,
                    };
                    table.put(7, 0, entry);
                    assert_eq!(table.get(7, 0), Some(entry));
                    table.start_search();
                }
            }
        }
        assert_eq!(table.get(8, 0), None);
    }

    #[test]
    fn a_win_keeps_its_distance_from_its_own_position() {
        let table = TranspositionTable::new(1 << 10);
        for (put, found) in [(WIN - 10, WIN - 7), (10 - WIN, 7 - WIN), (250, 250)] {
            table.put(
                7,
                5,
                Entry {
                    score: put,
                    ..PLAIN
                },
            );
            assert_eq!(table.get(7, 2).unwrap().score, found);
        }
    }

    #[test]
    fn a_full_bucket_keeps_its_deepest_entry_until_the_next_search() {
        let mut table = TranspositionTable::new(0);
        let kept =
            |table: &TranspositionTable| [1, 2, 3, 4].map(|hash| table.get(hash, 0).is_some());
        for (hash, depth) in [(1, 9), (2, 3), (3, 2)] {
            table.put(hash, 0, Entry { depth, ..PLAIN });
        }
        assert_eq!(kept(&table), [true, false, true, false]);
        table.start_search();
        table.put(4, 0, PLAIN);
        assert_eq!(kept(&table), [false, false, true, true]);
    }

    #[test]
    fn a_bound_cuts_off_only_on_its_own_side_of_the_window() {
        let cuts = |bound| {
            [-5, 5, 15].map(|score| {
                Entry {
                    score,
                    bound,
                    ..PLAIN
                }
                .cuts_off(0, 10)
            })
        };
        assert_eq!(cuts(Bound::Exact), [true, true, true]);
        assert_eq!(cuts(Bound::Lower), [false, false, true]);
        assert_eq!(cuts(Bound::Upper), [true, false, false]);
    }
}
