//! Finds the runner: the man with the best chance to break through, which may be too far off for
//! any window to see.

use crate::{
    Variant,
    engine::piece_values,
    movegen::State,
    rules::{Kind, Side},
    table::Bitboard,
};

/// Men count while they are fewer moves than this from the zone.
const DISTANCES: usize = 6;
/// Enemies in a man's way are counted up to one less than this.
const GUARDS: usize = 4;
/// Counts the cases: each distance and number of guards, by which sides have a king and by whose
/// turn it is.
pub(super) const CASES: usize = GUARDS * DISTANCES * 8;

pub(super) struct Runners<const N: usize> {
    side: Side,
    near_zone: Bitboard<N>,
    /// Holds, for each bit, the moves to the zone, and the squares from which a man could be
    /// stopped.
    ways: Vec<(usize, Bitboard<N>)>,
}

impl<const N: usize> Runners<N> {
    pub fn new(variant: &Variant, side: Side) -> Self {
        let layout = variant.layout();
        let distances = piece_values::distances_to_zone(variant, side, Kind::Man).into_iter();
        let ways: Vec<_> = distances
            .zip(piece_values::paths_ahead(variant, side))
            .map(|(distance, path)| {
                let path = path.iter().map(|&square| layout.bit(square)).collect();
                (distance.map_or(DISTANCES, |it| it as usize), path)
            })
            .collect();
        Self {
            side,
            near_zone: layout.set(|square| ways[usize::from(layout.bit(square))].0 < DISTANCES),
            ways,
        }
    }

    /// Gives the case, below `CASES`, of the man with the fewest guards, and of those the nearest.
    #[inline(always)]
    pub fn case(&self, state: &State<N>) -> usize {
        let (own, foe) = (state.pieces(self.side), state.pieces(self.side.opponent()));
        let mut best = GUARDS * DISTANCES - 1;
        for bit in (own & !state.kings & self.near_zone).bits() {
            let (distance, path) = self.ways[usize::from(bit)];
            let guards = ((path & foe).len() as usize).min(GUARDS - 1);
            best = best.min(guards * DISTANCES + distance);
        }
        let flags = [
            foe.meets(state.kings),
            own.meets(state.kings),
            self.side == state.side,
        ];
        for flag in &flags {
            best = 2 * best + usize::from(*flag);
        }
        best
    }
}
