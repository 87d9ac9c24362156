//! Numbers the positions of one set of material.
//!
//! A number has these digits, the highest first: the side to move, White's men, Black's men, the streaks
//! or offenders, and each group of other pieces. The two sides' men are ranked apart, so a few numbers
//! put two men on one square and stand for nothing. Tablebase files depend on this order.

mod combinations;
mod folding;
mod images;
mod marks;
mod positions;

use std::marker::PhantomData;

use combinations::Combinations;
use folding::{Folding, MAX_LEADER_PLACEMENTS};
use marks::Marks;

use super::{Materials, symmetry::Symmetry};
use crate::{
    Side,
    cpu::InstructionSet,
    movegen::{Flat, Generator, State, Storage},
    rules::Kind,
    table::Bitboard,
};

/// An index maps the positions of one set of material to numbers, and back.
#[derive(Clone)]
pub(crate) struct Index<const N: usize, S: Storage = Flat> {
    playable: Bitboard<N>,
    /// Holds, for each `Side`, the squares on which its men may stand.
    open_to_men: [Bitboard<N>; 2],
    /// Holds each side's men, and then each group of other pieces that is not empty.
    groups: Vec<Group>,
    marks: Marks,
    /// Counts the placements of the pieces that are not men.
    placements: u64,
    /// Holds the folding, with the index in `groups` of its leader.
    folding: Option<(Folding, usize)>,
    combinations: Combinations,
    instructions: InstructionSet,
    storage: PhantomData<S>,
}

/// A group is the pieces of one side and kind.
#[derive(Clone, Copy)]
struct Group {
    side: Side,
    kind: Kind,
    pieces: usize,
    digits: u64,
}

/// A place is a number without its side to move, in three parts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    /// Holds the digit of each side's men.
    pub men: [u64; 2],
    /// Holds all the lower digits together.
    pub rest: u64,
}

/// The king digits give the lower digits of positions that differ only in one side's kings.
pub(super) struct KingDigits<'a, const N: usize> {
    combinations: &'a Combinations,
    /// Holds the squares among which those kings are ranked.
    free: Bitboard<N>,
    /// Holds what the other side's kings add, if their digit is the higher.
    higher: u64,
    /// Holds the other side's kings with the number of their digits, if theirs is the lower.
    lower: Option<(Bitboard<N>, u64)>,
}

impl<const N: usize> KingDigits<'_, N> {
    #[inline(always)]
    pub fn with(&self, kings: Bitboard<N>) -> u64 {
        let own = self.combinations.rank(kings, self.free);
        match self.lower {
            Some((others, digits)) => {
                own * digits + self.combinations.rank(others, self.free & !kings)
            }
            None => self.higher + own,
        }
    }
}

const MEN: usize = 2;

impl<const N: usize, S: Storage> Index<N, S> {
    /// Makes an index of every placement, with no streaks or offenders.
    pub fn of_placements(generator: &Generator<N, S>, materials: Materials) -> Self {
        Self {
            marks: Marks::NONE,
            ..Self::new(generator, materials, Vec::new())
        }
    }

    /// Makes an index that numbers one of each set of positions that `symmetries` map to each other.
    pub fn new(
        generator: &Generator<N, S>,
        materials: Materials,
        symmetries: Vec<Symmetry>,
    ) -> Self {
        let mut groups = Vec::new();
        for kind in Kind::ALL {
            for side in Side::BOTH {
                let pieces = materials[side as usize].of(kind).into();
                if kind == Kind::Man || pieces > 0 {
                    groups.push(Group {
                        side,
                        kind,
                        pieces,
                        digits: 1,
                    });
                }
            }
        }
        let leader = (symmetries.len() > 1)
            .then(|| choose_leader(&mut groups))
            .flatten();
        let mut index = Self {
            playable: generator.playable,
            open_to_men: Side::each(|side| generator.side(side).open_to_men),
            marks: Marks::new(generator, materials),
            placements: 1,
            folding: None,
            combinations: Combinations::new(groups.iter().map(|it| it.pieces).max().unwrap_or(0)),
            groups,
            instructions: InstructionSet::best(),
            storage: PhantomData,
        };
        let mut free = index.playable.len() as usize;
        for (nth, group) in index.groups.iter_mut().enumerate() {
            let room = index
                .open_to_men
                .get(nth)
                .map_or(free, |open| open.len() as usize);
            group.digits = index.combinations.count(group.pieces, room);
            free = free.saturating_sub(group.pieces);
        }
        if let Some(leader) = leader.filter(|&it| index.groups[it].digits <= MAX_LEADER_PLACEMENTS)
        {
            let (pieces, squares) = (index.groups[leader].pieces, index.squares_of_leader(leader));
            let folding = Folding::new(symmetries, &index.combinations, pieces, squares);
            index.groups[leader].digits = folding.digits();
            index.folding = Some((folding, leader));
        }
        let others = index.groups[MEN..].iter();
        index.placements = others.fold(1, |all, group| group.digits.saturating_mul(all));
        index
    }

    /// Counts the numbers, with either side to move. It saturates at `u64::MAX`.
    pub fn size(&self) -> u64 {
        let digits = [
            self.men_digits(Side::White),
            self.men_digits(Side::Black),
            self.block(),
        ];
        digits.into_iter().fold(2, u64::saturating_mul)
    }

    /// Counts the numbers that share a side to move and a placement of the men. They follow each other.
    #[inline(always)]
    pub fn block(&self) -> u64 {
        self.placements.saturating_mul(self.marks.digits())
    }

    #[inline(always)]
    pub(super) fn men_digits(&self, side: Side) -> u64 {
        self.groups[side as usize].digits
    }

    #[inline(always)]
    pub(super) fn is_folded(&self) -> bool {
        self.folding.is_some()
    }

    #[inline(always)]
    fn squares_of_leader(&self, leader: usize) -> Bitboard<N> {
        self.open_to_men
            .get(leader)
            .copied()
            .unwrap_or(self.playable)
    }

    #[inline(always)]
    fn pieces_of(&self, group: usize, state: &State<N, S>) -> Bitboard<N> {
        let Group { side, kind, .. } = self.groups[group];
        state.of_kind(state.pieces(side), kind)
    }

    #[inline(always)]
    pub fn number(&self, state: &State<N, S>) -> usize {
        self.number_at(state.side, self.place(state))
    }

    #[inline(always)]
    pub(super) fn number_at(&self, side: Side, Place { men, rest }: Place) -> usize {
        let white = side as u64 * self.men_digits(Side::White) + men[0];
        ((white * self.men_digits(Side::Black) + men[1]) * self.block() + rest) as usize
    }

    #[inline(always)]
    pub(super) fn place(&self, state: &State<N, S>) -> Place {
        match &self.folding {
            None => self.place_as_it_stands(state, None),
            Some(_) => self.place_of_lowest_image(state).0,
        }
    }

    /// Gives the place of `state` itself. `leader` has the group that is folded, with its digit.
    #[inline(always)]
    fn place_as_it_stands(&self, state: &State<N, S>, leader: Option<(usize, u64)>) -> Place {
        let digit = |side: Side| match leader {
            Some((group, digit)) if group == side as usize => digit,
            _ => self.combinations.rank(
                state.pieces(side) & !state.kings,
                self.open_to_men[side as usize],
            ),
        };
        let first_other = leader
            .filter(|&(group, _)| group == MEN)
            .map(|(_, digit)| digit);
        Place {
            men: [digit(Side::White), digit(Side::Black)],
            rest: self.rest(state, first_other),
        }
    }

    /// Gives the lower digits of `state`, of which one may be known: that of the first group.
    #[inline(always)]
    pub(super) fn rest(&self, state: &State<N, S>, mut first: Option<u64>) -> u64 {
        let mut free = self.playable & !((state.own | state.foe) & !state.kings);
        let mut rest = self.marks.digit(state);
        for group in &self.groups[MEN..] {
            let mut pieces = state.pieces(group.side) & state.kings;
            if const { S::HAS_KINDS } {
                pieces = state.of_kind(pieces, group.kind);
            }
            let digit = match first.take() {
                Some(digit) => digit,
                None => self.combinations.rank(pieces, free),
            };
            rest = rest * group.digits + digit;
            free &= !pieces;
        }
        rest
    }

    /// Prepares to give the lower digits of `state` with other kings for the side that has just moved. It has `rest` now. Their moves must
    /// [keep its weight](Self::weight_kept_by), and there must be only men and kings.
    #[inline(always)]
    pub(super) fn digits_of_kings(&self, state: &State<N, S>, rest: u64) -> KingDigits<'_, N> {
        let free = self.playable & !((state.own | state.foe) & !state.kings);
        let (others, last) = (state.own & state.kings, &self.groups[self.groups.len() - 1]);
        let are_last = last.side != state.side;
        KingDigits {
            combinations: &self.combinations,
            free: free & !others.only_if(are_last),
            higher: if are_last {
                rest - rest % last.digits
            } else {
                0
            },
            lower: (!are_last).then_some((others, last.digits)),
        }
    }

    /// Counts the pieces that are not men.
    pub(super) fn kings(&self) -> u64 {
        self.groups[MEN..].iter().map(|it| it.pieces as u64).sum()
    }

    /// Says whether each number that is a position stands for one placement.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        !self.is_folded() && self.marks.digits() == 1
    }
}

/// Chooses the group to fold by: the fewer men, or else the fewest other pieces, which it puts first. Its
/// squares then depend on no other group, and its table is small.
fn choose_leader(groups: &mut [Group]) -> Option<usize> {
    let with_men = (0..MEN).filter(|&it| groups[it].pieces > 0);
    with_men.min_by_key(|&it| groups[it].pieces).or_else(|| {
        let fewest = (MEN..groups.len()).min_by_key(|&it| groups[it].pieces)?;
        groups[MEN..=fewest].rotate_right(1);
        Some(MEN)
    })
}
