//! Picks the one of a position's mirror images that a folded index numbers, and counts the images.

use super::{Index, MEN, Place};
use crate::{
    Side,
    movegen::{State, Storage},
    table::Bits,
};

impl<const N: usize, S: Storage> Index<N, S> {
    /// Gives the lowest place of the images of `state`, and counts the images that differ.
    #[inline(never)]
    pub(super) fn place_of_lowest_image(&self, state: &State<N, S>) -> (Place, u16) {
        let mut best = Place {
            men: [u64::MAX; 2],
            rest: 0,
        };
        let Some((folding, leader)) = &self.folding else {
            return (best, 0);
        };
        self.instructions.with_popcount(
            #[inline(always)]
            || {
                let pieces = self.pieces_of(*leader, state);
                let lowest = folding.lowest(
                    self.combinations
                        .rank(pieces, self.squares_of_leader(*leader)),
                );
                let mut ties = 1;
                for nth in Bits([u64::from(lowest.symmetries)]).bits() {
                    let image = match nth {
                        0 => *state,
                        _ => folding.symmetries[usize::from(nth)].of_state(state),
                    };
                    let place =
                        self.place_as_it_stands(&image, Some((*leader, lowest.digit.into())));
                    ties = if place < best {
                        1
                    } else {
                        ties + u16::from(place == best)
                    };
                    best = best.min(place);
                }
                (best, folding.symmetries.len() as u16 / ties)
            },
        )
    }

    /// Counts the positions for which `state`, which has `place`, stands. That is none if it is not the
    /// lowest of its images.
    #[inline(always)]
    pub(in crate::endgame) fn weight(&self, state: &State<N, S>, place: Place) -> u16 {
        self.weight_by_leader(place).unwrap_or_else(|| {
            let (lowest, images) = self.place_of_lowest_image(state);
            if lowest == place { images } else { 0 }
        })
    }

    /// Gives the weight of the position that has `place`, if no move of a king of `side` can change its image, its weight
    /// or a streak.
    #[inline(always)]
    pub(in crate::endgame) fn weight_kept_by(&self, side: Side, place: Place) -> Option<u16> {
        let is_leader =
            |&(_, leader): &(_, usize)| leader >= MEN && self.groups[leader].side == side;
        let is_kept = !self.folding.as_ref().is_some_and(is_leader) && self.marks.digits() == 1;
        self.weight_by_leader(place).filter(|_| is_kept)
    }

    /// Gives the weight of a position that has `place`, if the leader alone decides it.
    #[inline(always)]
    fn weight_by_leader(&self, place: Place) -> Option<u16> {
        let Some((folding, leader)) = &self.folding else {
            return Some(1);
        };
        let digit = match place.men.get(*leader) {
            Some(&digit) => digit,
            None => place.rest % self.placements / (self.placements / folding.digits()),
        };
        (!folding.is_own_image(digit)).then_some(folding.symmetries.len() as u16)
    }

    /// Counts the placements with no streak or offender for which `number` stands, if it is a position.
    #[inline(always)]
    pub fn placements_at(&self, number: usize) -> u16 {
        let (_, place) = self.place_at(number);
        if place.rest >= self.placements {
            return 0;
        }
        self.weight_by_leader(place)
            .unwrap_or_else(|| self.state(number).map_or(0, |it| self.weight(&it, place)))
    }
}
