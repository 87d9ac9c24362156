//! Composes random positions in which a game may be over.

use fastrand::Rng;

use super::compose::Composer;
use crate::{
    Side,
    jobs::chance,
    movegen::{State, Storage},
    rules::{Kind, Quota},
    table::{Bitboard, ReachTable},
};

impl<const N: usize> Composer<'_, N> {
    /// Composes a position with pieces on the squares of some of `reaches`, or with some numbers of
    /// pieces, or with too little room to move. Each side has a piece, if there is room for that.
    pub fn ending<S: Storage>(&self, random: &mut Rng, reaches: &[&ReachTable<N>]) -> State<N, S> {
        let side = Side::BOTH[usize::from(random.bool())];
        let mut state = State::new(side, Bitboard::none(), Bitboard::none(), Bitboard::none());
        let squares = self.playable.len();
        let most = match random.u8(..4) {
            0 | 1 if !reaches.is_empty() => {
                for side in Side::BOTH {
                    let reach = chance::choice(reaches, random).filter(|_| random.u8(..3) > 0);
                    if let Some(reach) = reach {
                        self.meet(&mut state, side, reach, random);
                    }
                }
                2
            }
            0 | 1 => 4,
            2 => squares / 2,
            _ => squares,
        };
        for side in [side, side.opponent()] {
            let least = u32::from(state.pieces(side).is_empty());
            let room = (self.playable & !(state.own | state.foe)).len();
            let pieces = random
                .u32(least..=most.max(1))
                .min(room.saturating_sub(1).max(1));
            let kind = [None, Some(Kind::Man), Some(Kind::King)][usize::from(random.u8(..3))];
            self.scatter(&mut state, side, self.playable, pieces, kind, random);
        }
        state
    }

    /// Puts about as many pieces of `side` on the squares of `reach` as it asks for.
    fn meet<S: Storage>(
        &self,
        state: &mut State<N, S>,
        side: Side,
        reach: &ReachTable<N>,
        random: &mut Rng,
    ) {
        let goal = reach.goals[side as usize];
        let (pieces, kind) = match reach.quota {
            Quota::AtLeast(least, kind) => (least.into(), kind),
            Quota::All => (1, None),
            Quota::Filled => (goal.len(), None),
        };
        self.scatter(state, side, goal, pieces, kind, random);
    }

    /// Puts pieces on random empty squares of `area`, as far as there is room. With no `kind` they
    /// are mostly men. A man is made a king where it cannot stand.
    fn scatter<S: Storage>(
        &self,
        state: &mut State<N, S>,
        side: Side,
        area: Bitboard<N>,
        pieces: u32,
        kind: Option<Kind>,
        random: &mut Rng,
    ) {
        for _ in 0..pieces {
            let empty = area & self.playable & !(state.own | state.foe);
            let Some(bit) = empty.bits().nth(random.u32(..empty.len().max(1)) as usize) else {
                return;
            };
            let kind = kind.unwrap_or_else(|| self.kind(random.u8(..4) == 0, random));
            self.put(state, side, kind, bit);
        }
    }
}
