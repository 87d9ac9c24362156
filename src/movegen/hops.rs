//! Follows chains of hops, which pass over pieces and take none.

use super::{Generator, State, Storage};
use crate::{
    rules::Hurdles,
    table::{Bitboard, MoveTracks},
};

/// A hopper is one piece that has been lifted from its square to hop.
pub(super) struct Hopper<'a, const N: usize> {
    piece: &'a MoveTracks<N>,
    start: u8,
    hurdles: Bitboard<N>,
    empty: Bitboard<N>,
}

impl<'a, const N: usize> Hopper<'a, N> {
    #[inline(always)]
    pub fn new<S: Storage>(
        piece: &'a MoveTracks<N>,
        state: &State<N, S>,
        empty: Bitboard<N>,
        start: u8,
    ) -> Self {
        let hurdles = match piece.hops.over {
            Hurdles::Any => state.own | state.foe,
            Hurdles::Own => state.own,
            Hurdles::Enemy => state.foe,
        };
        Self {
            piece,
            start,
            hurdles: hurdles & !Bitboard::bit(start),
            empty,
        }
    }

    /// Gives where one hop from `at` lands. A hop back to the start is left out, as it leads nowhere
    /// new.
    #[inline(always)]
    fn landings(&self, at: u8) -> Bitboard<N> {
        let mut landings = Bitboard::none();
        for hop in &self.piece.at(at).hops {
            landings |= hop.landing.only_if(self.hurdles.has(hop.over));
        }
        landings & self.empty
    }

    /// Gives every square on which its hops can end.
    #[inline(always)]
    pub fn ends(&self) -> Bitboard<N> {
        let mut ends = self.landings(self.start);
        let mut left = ends.only_if(!self.piece.hops.is_once);
        while let Some(at) = left.bits().next() {
            let new = self.landings(at) & !ends;
            ends |= new;
            left ^= new | Bitboard::bit(at);
        }
        ends
    }

    /// Lists the landings of a shortest chain from `from` to `to`, if there is one.
    fn shortest_chain(&self, from: u8, to: u8) -> Option<Vec<u8>> {
        let mut rounds = vec![Bitboard::bit(from)];
        let mut seen = Bitboard::bit(from);
        while !seen.has(to) {
            let last = rounds[rounds.len() - 1].bits();
            let next = last.fold(Bitboard::none(), |all, at| all | self.landings(at)) & !seen;
            if next.is_empty() {
                return None;
            }
            seen |= next;
            rounds.push(next);
        }
        let mut chain = vec![to];
        for round in rounds[1..].iter().rev().skip(1) {
            let later = chain[chain.len() - 1];
            chain.extend(round.bits().find(|&at| self.landings(at).has(later)));
        }
        chain.reverse();
        Some(chain)
    }
}

impl<const N: usize, S: Storage> Generator<N, S> {
    /// Lists the landings of a shortest chain of hops by the mover's piece on `from` that passes
    /// each of `stops` in turn, if the rules and the board allow one.
    pub fn hop_chain(&self, state: &State<N, S>, from: u8, stops: &[u8]) -> Option<Vec<u8>> {
        let piece = self.tracks.as_ref()?.moves(state.side, state.kind_at(from));
        let hopper = Hopper::new(piece, state, self.empty(state), from);
        let mut chain = Vec::new();
        for &stop in stops {
            let at = chain.last().copied().unwrap_or(from);
            chain.extend(hopper.shortest_chain(at, stop).filter(|_| at != stop)?);
        }
        (chain.len() == 1 || !piece.hops.is_once).then_some(chain)
    }
}
