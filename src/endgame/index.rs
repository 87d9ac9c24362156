//! Numbers the placements of one set of material.
//!
//! Each kind of piece is a combination of the squares open to it. The two sides' men are numbered
//! apart, so a few numbers put two men on one square and stand for nothing. Under the huff, all
//! those numbers come again for each set of offenders.

use std::{array, marker::PhantomData};

use crate::{
    Side,
    movegen::{Flat, Generator, State, Storage},
    rules::{Kind, Material},
    table::{Bitboard, Bits},
};

/// Holds White's material, and then Black's.
pub(crate) type Materials = [Material; 2];

/// An index maps the positions of one set of material to numbers, and back.
pub(super) struct Index<const N: usize, S: Storage = Flat> {
    playable: Bitboard<N>,
    /// Holds, for each `Side`, the squares on which its men may stand.
    open_to_men: [Bitboard<N>; 2],
    /// Holds White's men, Black's men, White's kings, Black's kings, and so on for each kind.
    groups: [Group; 2 * Kind::COUNT],
    /// Counts the sets of pieces that may be offenders, with the empty one.
    offences: u64,
    /// Counts the numbers of the positions that have no offenders, which come first.
    placements: u64,
    /// Holds, for each bit, the bits below it.
    below: Vec<Bitboard<N>>,
    /// `choose[k][n]` is the number of ways to choose `k` of `n`.
    choose: Vec<[u64; 257]>,
    storage: PhantomData<S>,
}

/// A group is the pieces of one side and kind.
struct Group {
    pieces: usize,
    placements: u64,
}

impl<const N: usize, S: Storage> Index<N, S> {
    /// Counts the groups that can have pieces.
    const GROUPS: usize = if S::HAS_KINDS { 2 * Kind::COUNT } else { 4 };

    pub fn new(generator: &Generator<N, S>, materials: Materials) -> Self {
        let counts: [usize; 2 * Kind::COUNT] =
            array::from_fn(|group| materials[group % 2].of(Kind::ALL[group / 2]).into());
        let mut choose = vec![[1_u64; 257]];
        for k in 1..=counts.into_iter().max().unwrap_or(0) {
            let mut row = [0_u64; 257];
            (1..row.len()).for_each(|n| row[n] = row[n - 1].saturating_add(choose[k - 1][n - 1]));
            choose.push(row);
        }
        let open_to_men = Side::each(|side| generator.side(side).open_to_men);
        let groups: [Group; _] = array::from_fn(|group| {
            let room = match open_to_men.get(group) {
                Some(open) => open.len() as usize,
                None => {
                    (generator.playable.len() as usize).saturating_sub(counts[..group].iter().sum())
                }
            };
            Group {
                pieces: counts[group],
                placements: choose[counts[group]][room],
            }
        });
        let most_pieces = materials[0].pieces().max(materials[1].pieces());
        Self {
            playable: generator.playable,
            open_to_men,
            offences: if generator.has_huff && S::HAS_KINDS {
                2_u64.saturating_pow(most_pieces.into())
            } else {
                1
            },
            placements: groups
                .iter()
                .fold(2, |size: u64, group| size.saturating_mul(group.placements)),
            groups,
            below: (0..64 * N)
                .map(|bit| (0..bit).map(|lower| lower as u8).collect())
                .collect(),
            choose,
            storage: PhantomData,
        }
    }

    /// Counts the numbers, with either side to move. It saturates at `u64::MAX`.
    pub fn size(&self) -> u64 {
        self.placements.saturating_mul(self.offences)
    }

    /// Counts the first numbers, which are those of the positions with no offenders.
    pub fn placements(&self) -> usize {
        self.placements as usize
    }

    #[inline(always)]
    fn squares_for(&self, group: usize, taken: Bitboard<N>) -> Bitboard<N> {
        self.open_to_men
            .get(group)
            .copied()
            .unwrap_or(self.playable & !taken)
    }

    #[inline(always)]
    pub fn number(&self, state: &State<N, S>) -> usize {
        let sides = [state.pieces(Side::White), state.pieces(Side::Black)];
        let mut number = state.side as u64;
        let mut taken = Bitboard::none();
        for group in 0..Self::GROUPS {
            if S::HAS_KINDS && self.groups[group].pieces == 0 {
                continue;
            }
            let pieces = state.of_kind(sides[group % 2], Kind::ALL[group / 2]);
            let squares = self.squares_for(group, taken);
            number *= self.groups[group].placements;
            for (bit, choose) in pieces.bits().zip(&self.choose[1..]) {
                number += choose[(squares & self.below[usize::from(bit)]).len() as usize];
            }
            taken |= pieces;
        }
        for bit in state.offenders().bits() {
            number += self.placements << (state.foe & self.below[usize::from(bit)]).len();
        }
        number as usize
    }

    #[inline(always)]
    pub fn state(&self, number: usize) -> Option<State<N, S>> {
        let mut rest = number as u64;
        let mut ranks = [0; 2 * Kind::COUNT];
        for group in (0..Self::GROUPS).rev() {
            if S::HAS_KINDS && self.groups[group].pieces == 0 {
                continue;
            }
            ranks[group] = rest % self.groups[group].placements;
            rest /= self.groups[group].placements;
        }
        let none = Bitboard::none();
        let mut state = State::new(Side::White, none, none, none);
        for (group, rank) in ranks[..Self::GROUPS].iter_mut().enumerate() {
            let squares = self.squares_for(group, state.own | state.foe);
            let mut set = none;
            for choose in self.choose[1..=self.groups[group].pieces].iter().rev() {
                let nth = last_within(&choose[..squares.len() as usize], *rank);
                *rank -= choose[nth];
                set |= Bitboard::bit(squares.nth(nth)?);
            }
            state.put(set, Side::BOTH[group % 2], Kind::ALL[group / 2]);
        }
        if rest % 2 == 1 {
            state = state.turned();
        }
        if const { S::HAS_KINDS } {
            let offenders = Bits([rest / 2]).bits().map(|nth| state.foe.nth(nth.into()));
            state.set_offenders(offenders.collect::<Option<_>>()?);
        }
        (!state.own.meets(state.foe)).then_some(state)
    }
}

/// Finds the last of the rising `ways` that is no more than `rank`. The first must be.
#[inline(always)]
fn last_within(ways: &[u64], rank: u64) -> usize {
    let (mut first, mut length) = (0, ways.len());
    while length > 1 {
        let half = length / 2;
        first = std::hint::select_unpredictable(ways[first + half] <= rank, first + half, first);
        length -= half;
    }
    first
}
