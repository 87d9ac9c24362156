//! The legal moves of a position.

use std::collections::BTreeSet;

use super::{
    AnyPly, Distinction, Generator, Model, Ply, RouteQuery, State, TooManyJumps,
    captures::{Chain, Sink},
};
use crate::table::Bitboard;

/// Whether captures that differ only in the order of their jumps count once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counting {
    Moves,
    Routes,
}

impl<const N: usize, M: Model> Generator<N, M> {
    #[inline(always)]
    pub fn has_move(&self, state: &State<N, M>) -> bool {
        self.has_quiet_move(state) || self.can_capture(state)
    }

    #[inline(always)]
    pub fn can_capture(&self, state: &State<N, M>) -> bool {
        !self.jumpers(state).is_empty()
    }

    /// Whether any quiet move that the board has room for is legal.
    #[inline(always)]
    pub fn allows_quiet_moves(&self, state: &State<N, M>) -> bool {
        let has_movers = !self.movers(state).is_empty();
        has_movers && !(self.must_capture && self.can_capture(state))
    }

    /// Replaces the contents of `plies` with the legal moves. Gives the jumps tried, as a measure
    /// of the work.
    #[inline(always)]
    pub fn list_moves(
        &self,
        state: &State<N, M>,
        plies: &mut Vec<Ply<N, M>>,
    ) -> Result<u32, TooManyJumps> {
        if self.can_capture(state) {
            return self.list(state, Counting::Moves, plies);
        }
        plies.clear();
        self.push_quiet_moves(state, state.own, plies);
        Ok(0)
    }

    /// As `list_moves`, but under `Counting::Routes` a move is there once for each of its routes.
    pub fn list(
        &self,
        state: &State<N, M>,
        counting: Counting,
        plies: &mut Vec<Ply<N, M>>,
    ) -> Result<u32, TooManyJumps> {
        plies.clear();
        let jumpers = self.jumpers(state);
        let mut jumps = 0;
        if !jumpers.is_empty() {
            if counting == Counting::Routes && self.landing_decides_crowning(state.side) {
                // Landings in and out of the zone are followed apart, and can meet again in one
                // route.
                let routes =
                    self.routes(state, RouteQuery::one_for_each(Distinction::OrderOfJumps))?;
                plies.extend(routes.iter().map(|route| route.ply.resize()));
            } else {
                jumps = self.search_captures(state, jumpers, plies)?;
            }
            if counting == Counting::Moves && plies.len() > 1 {
                plies.sort_unstable();
                plies.dedup();
            }
        }
        if jumpers.is_empty() || !self.must_capture {
            self.push_quiet_moves(state, state.own, plies);
        }
        Ok(jumps)
    }

    /// As many as `list` gives. `spare` is room to list them in, where that is needed.
    #[inline(always)]
    pub(super) fn count(
        &self,
        state: &State<N, M>,
        counting: Counting,
        spare: &mut Vec<Ply<N, M>>,
    ) -> Result<usize, TooManyJumps> {
        if !self.can_capture(state) {
            return Ok(self.count_quiet_moves(state) as usize);
        }
        self.list(state, counting, spare).map(|_| spare.len())
    }

    /// The legal moves of the pieces on `starts` that end on `end`.
    pub fn list_between(
        &self,
        state: &State<N, M>,
        starts: Bitboard<N>,
        end: u8,
    ) -> Result<Vec<AnyPly>, TooManyJumps> {
        let mut plies = Vec::new();
        let jumpers = self.jumpers(state);
        if jumpers.meets(starts) {
            let mut captures = WithEnds {
                starts,
                end,
                plies: BTreeSet::new(),
            };
            self.search_captures(state, self.rivals(state, jumpers, starts), &mut captures)?;
            plies.extend(captures.plies);
        }
        if jumpers.is_empty() || !self.must_capture {
            self.push_quiet_moves(state, starts, &mut plies);
        }
        Ok(plies
            .into_iter()
            .filter(|ply| ply.to == end)
            .map(Ply::resize)
            .collect())
    }

    /// Those of the pieces on `starts`; there are none while a capture is due.
    pub fn legal_quiet_moves(&self, state: &State<N, M>, starts: Bitboard<N>) -> Vec<AnyPly> {
        let mut plies = Vec::new();
        if self.allows_quiet_moves(state) {
            self.push_quiet_moves(state, starts, &mut plies);
        }
        plies.into_iter().map(Ply::resize).collect()
    }

    /// Those of `jumpers` whose captures must be searched to know the legal ones from `starts`.
    pub(super) fn rivals(
        &self,
        state: &State<N, M>,
        jumpers: Bitboard<N>,
        starts: Bitboard<N>,
    ) -> Bitboard<N> {
        if self.side(state.side).ranking.is_level() || !jumpers.meets(starts) {
            jumpers & starts
        } else {
            jumpers
        }
    }
}

impl<const N: usize, M: Model> Sink<N, M> for Vec<Ply<N, M>> {
    #[inline(always)]
    fn clear(&mut self) {
        Vec::clear(self);
    }

    #[inline(always)]
    fn push(&mut self, ply: Ply<N, M>, _: &Chain<'_, N, M>) {
        Vec::push(self, ply);
    }

    #[inline(always)]
    fn len(&self) -> usize {
        Vec::len(self)
    }
}

/// Keeps only the captures with certain ends, of which there are few even where there are millions
/// in all.
struct WithEnds<const N: usize, M: Model> {
    starts: Bitboard<N>,
    end: u8,
    plies: BTreeSet<Ply<N, M>>,
}

impl<const N: usize, M: Model> Sink<N, M> for WithEnds<N, M> {
    fn clear(&mut self) {
        self.plies.clear();
    }

    fn push(&mut self, ply: Ply<N, M>, _: &Chain<'_, N, M>) {
        if ply.to == self.end && self.starts.has(ply.from) {
            self.plies.insert(ply);
        }
    }

    fn len(&self) -> usize {
        self.plies.len()
    }
}
