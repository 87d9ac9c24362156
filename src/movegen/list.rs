//! The legal moves of a position.

use super::{
    Distinction, Ply, RouteQuery, State, TooManyJumps,
    captures::{Chain, Sink},
};
use crate::table::{Bitboard, Table, WIDEST};

/// Whether captures that differ only in the order of their jumps count once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counting {
    Moves,
    Routes,
}

impl<const N: usize> Table<N> {
    #[inline(always)]
    pub fn has_move(&self, state: &State<N>) -> bool {
        !self.is_won_by_king(state) && (self.has_quiet_move(state) || !self.jumpers(state).is_empty())
    }

    /// Replaces the contents of `plies` with the legal moves. Gives the jumps tried, as a measure of the work.
    #[inline(always)]
    pub fn list_moves(&self, state: &State<N>, plies: &mut Vec<Ply<N>>) -> Result<u32, TooManyJumps> {
        self.list(state, Counting::Moves, plies)
    }

    /// As `list_moves`, but under `Counting::Routes` a move is there once for each of its routes.
    pub fn list(&self, state: &State<N>, counting: Counting, plies: &mut Vec<Ply<N>>) -> Result<u32, TooManyJumps> {
        self.list_some(state, counting, state.own, plies)
    }

    /// Those of the pieces on `starts`; there are none while a capture is due.
    pub fn legal_quiet_moves(&self, state: &State<N>, starts: Bitboard<N>) -> Vec<Ply<WIDEST>> {
        let mut plies = Vec::new();
        if !self.is_won_by_king(state) && (!self.must_capture || self.jumpers(state).is_empty()) {
            self.push_quiet_moves(state, starts, &mut plies);
        }
        plies.into_iter().map(Ply::resize).collect()
    }

    /// Those of `jumpers` whose captures must be searched to know the legal ones from `starts`.
    #[inline(always)]
    pub(super) fn rivals(&self, jumpers: Bitboard<N>, starts: Bitboard<N>) -> Bitboard<N> {
        if self.ranking.is_level() || !jumpers.meets(starts) { jumpers & starts } else { jumpers }
    }

    /// As `list`, but moves that do not start on one of `starts` may be left out.
    pub fn list_some(
        &self,
        state: &State<N>,
        counting: Counting,
        starts: Bitboard<N>,
        plies: &mut Vec<Ply<N>>,
    ) -> Result<u32, TooManyJumps> {
        plies.clear();
        if self.is_won_by_king(state) {
            return Ok(0);
        }
        let jumpers = self.jumpers(state);
        let mut jumps = 0;
        if jumpers.meets(starts) {
            if counting == Counting::Routes && self.landing_decides_crowning() {
                // Landings in and out of the zone are followed apart, and can meet again in one route.
                let routes = self.routes(state, RouteQuery::one_for_each(Distinction::OrderOfJumps))?;
                plies.extend(routes.iter().map(|route| route.ply.resize()));
            } else {
                jumps = self.search_captures(state, self.rivals(jumpers, starts), plies)?;
            }
            if counting == Counting::Moves && plies.len() > 1 {
                plies.sort_unstable();
                plies.dedup();
            }
        }
        if jumpers.is_empty() || !self.must_capture {
            self.push_quiet_moves(state, starts, plies);
        }
        Ok(jumps)
    }
}

impl<const N: usize> Sink<N> for Vec<Ply<N>> {
    #[inline(always)]
    fn clear(&mut self) {
        Vec::clear(self);
    }

    #[inline(always)]
    fn push(&mut self, ply: Ply<N>, _: &Chain<'_, N>) {
        Vec::push(self, ply);
    }
}
