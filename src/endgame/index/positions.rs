//! Turns the numbers of an index back into positions.

use super::{Index, MEN, Place};
use crate::{
    Side,
    movegen::{State, Storage},
    rules::Kind,
    table::Bitboard,
};

impl<const N: usize, S: Storage> Index<N, S> {
    /// Gives the position that has `number`, unless that stands for none.
    #[inline(never)]
    pub fn state(&self, number: usize) -> Option<State<N, S>> {
        let (side, place) = self.place_at(number);
        self.state_with(
            side,
            Side::each(|side| self.men_at(side, place.men[side as usize])),
            place.rest,
        )
    }

    #[inline(always)]
    pub(super) fn place_at(&self, number: usize) -> (Side, Place) {
        let [white, black] = [self.men_digits(Side::White), self.men_digits(Side::Black)];
        let (row, rest) = (number as u64 / self.block(), number as u64 % self.block());
        let men = [row / black % white, row % black];
        (
            Side::BOTH[(row / black / white) as usize],
            Place { men, rest },
        )
    }

    /// Gives the squares of the men of `side` that have `digit`.
    pub(in crate::endgame) fn men_at(&self, side: Side, digit: u64) -> Bitboard<N> {
        let squares = self.open_to_men[side as usize];
        self.instructions.with_popcount(
            #[inline(always)]
            || self.squares_at(side as usize, digit, squares),
        )
    }

    #[inline(always)]
    fn squares_at(&self, group: usize, digit: u64, squares: Bitboard<N>) -> Bitboard<N> {
        let rank = match &self.folding {
            Some((folding, leader)) if *leader == group => folding.rank_of(digit),
            _ => digit,
        };
        self.combinations
            .set(self.groups[group].pieces, rank, squares)
    }

    /// Gives the position that has these `men` and these lower digits, if there is one.
    #[inline(always)]
    pub(in crate::endgame) fn state_with(
        &self,
        side: Side,
        men: [Bitboard<N>; 2],
        mut rest: u64,
    ) -> Option<State<N, S>> {
        if men[0].meets(men[1]) {
            return None;
        }
        let mut digits = [0; 2 * Kind::COUNT];
        let mut nth = self.groups.len();
        while nth > MEN {
            nth -= 1;
            (rest, digits[nth]) = (
                rest / self.groups[nth].digits,
                rest % self.groups[nth].digits,
            );
        }
        let (own, foe) = (men[side as usize], men[side.opponent() as usize]);
        let mut state = State::new(side, own, foe, Bitboard::none());
        while nth < self.groups.len() {
            let group = &self.groups[nth];
            let free = self.playable & !(state.own | state.foe);
            state.put(
                self.squares_at(nth, digits[nth], free),
                group.side,
                group.kind,
            );
            nth += 1;
        }
        if rest > 0 {
            self.marks.put(state, rest)
        } else {
            Some(state)
        }
    }

    /// Moves `state` on to the position that has the next number, and says whether that took only one step of one
    /// piece, which is all that it tries.
    #[inline(always)]
    pub(in crate::endgame) fn step_on(&self, state: &mut State<N, S>) -> bool {
        let last = self.groups.len() - 1;
        if last < MEN
            || self.marks.digits() > 1
            || self
                .folding
                .as_ref()
                .is_some_and(|(_, leader)| *leader == last)
        {
            return false;
        }
        let pieces = self.pieces_of(last, state);
        let from = pieces.bits().next().unwrap_or(0);
        let open = (self.playable & !(state.own | state.foe) | pieces) ^ Bitboard::bit(from);
        let Some(to) = (open ^ open.below(from))
            .bits()
            .next()
            .filter(|&to| !pieces.has(to))
        else {
            return false;
        };
        state.remove(Bitboard::bit(from));
        state.put(
            Bitboard::bit(to),
            self.groups[last].side,
            self.groups[last].kind,
        );
        true
    }

    /// Gives `state` the streaks or the offenders of the lower digits `rest`.
    #[inline(always)]
    pub(in crate::endgame) fn with_marks(
        &self,
        state: State<N, S>,
        rest: u64,
    ) -> Option<State<N, S>> {
        match rest < self.placements {
            true => Some(state),
            false => self.marks.put(state, rest / self.placements),
        }
    }
}
