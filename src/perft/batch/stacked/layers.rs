//! Queues positions with columns in layers: their tops (the top pieces of the columns), their
//! second pieces, and so on.

use crate::{
    movegen::{Pile, Stacks, State},
    perft::batch::{
        lanes::{LaneSets, Lanes, Mask},
        queue::{Positions, Queue},
    },
    rules::{Kind, Piece, Side},
    table::{Bitboard, Bits, Ray},
};

pub(super) type Squares<V> = Bits<V, 1>;
/// A layer holds the mover's pieces, the other side's, and the kings, at one level of the columns.
pub(super) type Layer<V> = [Squares<V>; 3];

/// `Layers` has a queue for each layer, from the top down. All have the same rows, and pieces below
/// the last layer are left out.
pub(super) struct Layers(Vec<Box<Positions<1>>>);

impl Layers {
    pub fn new(height: usize) -> Self {
        Self((0..height).map(|_| Queue::new()).collect())
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0[0].len
    }

    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(|layer| layer.len = 0);
    }

    #[inline(always)]
    pub fn tops<V: Lanes>(&self, row: usize) -> Layer<V> {
        self.0[0].sets(row)
    }

    /// Gives the columns that reach the last layer.
    #[inline(always)]
    pub fn full<V: Lanes>(&self, row: usize) -> Squares<V> {
        let [own, foe, _kings] = self.0[self.0.len() - 1].sets(row);
        own | foe
    }

    /// Adds the `lanes` of `source` from `row` on, with `change` made to each layer in turn.
    #[inline(always)]
    pub fn push_from<V: Lanes>(
        &mut self,
        source: &Self,
        row: usize,
        lanes: Mask,
        mut change: impl FnMut(Layer<V>) -> Layer<V>,
    ) {
        for depth in 0..self.0.len().min(source.0.len()) {
            self.0[depth].push(lanes, change(source.0[depth].sets(row)), []);
        }
    }

    /// Adds its own `lanes` from `row` on, after a short jump along `ray` by the columns on `from`.
    #[inline(always)]
    pub fn push_jump<V: Lanes>(
        &mut self,
        row: usize,
        lanes: Mask,
        (from, ray): (Squares<V>, &Ray<1>),
        mut crown: Squares<V>,
    ) {
        let victim = ray.ahead.step(from);
        let mut here = self.tops::<V>(row);
        let is_king = (here[2] & victim).nonzero();
        let mut unplaced = ray.leap(from);
        for depth in 0..self.0.len() {
            let beneath = match self.0.get(depth + 1) {
                Some(layer) => layer.sets(row),
                None => [Bits::none(); 3],
            };
            for set in 0..here.len() {
                let left = here[set] & !(from | victim);
                here[set] = left | ray.leap(here[set] & from) | beneath[set] & victim;
            }
            let [own, foe, kings] = here;
            let bottom = unplaced & !(own | foe);
            self.0[depth].push(
                lanes,
                [own, foe | bottom, kings | bottom.keep(is_king) | crown],
                [],
            );
            unplaced ^= bottom;
            crown = Bits::none();
            here = beneath;
        }
    }

    pub fn has_room_for(&self, state: &State<1, Stacks>) -> bool {
        state
            .storage
            .piles()
            .all(|(_, pile)| pile.pieces().count() < self.0.len())
    }

    pub fn push_state(&mut self, state: &State<1, Stacks>) {
        self.0[0].push(1, [state.own, state.foe, state.kings], []);
        for (depth, layer) in self.0[1..].iter_mut().enumerate() {
            let mut sets = [Bitboard::none(); 3];
            for (square, pile) in state.storage.piles() {
                if let Some(piece) = pile.pieces().nth(depth) {
                    sets[usize::from(piece.side != state.side)] |= Bitboard::bit(square);
                    sets[2] |= Bitboard::bit(square).keep(piece.is_king().into());
                }
            }
            layer.push(1, sets, []);
        }
    }

    pub fn state(&self, row: usize, to_move: Side) -> State<1, Stacks> {
        let [own, foe, kings] = self.tops(row);
        let mut state = State::<1, Stacks>::new(to_move, own, foe, kings);
        let under = || self.0[1..].iter().map(|layer| layer.row(row));
        let tall = under()
            .next()
            .map_or(Bitboard::none(), |[own, foe, _]| own | foe);
        for square in tall.bits() {
            let piece = |[own, foe, kings]: Layer<u64>| {
                let side = if own.has(square) {
                    to_move
                } else {
                    to_move.opponent()
                };
                let kind = Kind::king_if(kings.has(square));
                (own | foe).has(square).then_some(Piece { side, kind })
            };
            state
                .storage
                .replace(square, under().map_while(piece).collect::<Pile>());
        }
        state
    }
}
