//! Reads and traces moves that have a huff or a bonus, by way of the bare moves inside them.

use std::collections::BTreeMap;

use super::{Misfit, Move, Position, Route};
use crate::{
    diagnostics::Result,
    movegen::{AnyRawMove, Counting, Removed, with_generator},
    notation::MoveText,
    table::{Bitboard, WIDEST},
};

impl Position {
    /// Does as `fit` does, under rules that have the huff or the bonus.
    pub(super) fn fit_with_removals(&self, text: &MoveText) -> Result<Result<Move, Misfit>> {
        if text
            .huffed
            .is_some_and(|huffed| self.offenders().all(|it| it != huffed))
        {
            return Ok(Err(Misfit::Illegal));
        }
        let bare = match self.after_huff(text.huffed).fit_bare(text)? {
            _ if text.is_huff_alone => Vec::new(),
            Ok(mv) => vec![mv.raw()],
            Err(Misfit::Ambiguous(moves)) => moves.iter().map(Move::raw).collect(),
            Err(Misfit::Illegal) => Vec::new(),
        };
        let is_meant = |mv: &Move| {
            mv.huffed() == text.huffed
                && text.bonus.is_none_or(|bonus| mv.bonus() == Some(bonus))
                && match mv.to() {
                    Some(_) => bare.contains(&mv.raw().bare()),
                    None => text.is_huff_alone,
                }
        };
        let legal = self.moves()?;
        let as_listed = |mv: Move| {
            let is_twin = |it: &&Move| {
                (it.from(), it.to()) == (mv.from(), mv.to())
                    && self.state_after(it) == self.state_after(&mv)
            };
            legal.iter().find(is_twin).copied()
        };
        let meant = self.unmerged_moves()?.into_iter().filter(is_meant);
        let mut fitting = Vec::from_iter(meant.filter_map(as_listed));
        fitting.sort_unstable();
        fitting.dedup();
        Ok(Misfit::unless_one(fitting))
    }

    /// Lists every way to make a legal move, though two of them may be one move.
    fn unmerged_moves(&self) -> Result<Vec<Move>> {
        with_generator!(self.variant.generator(), generator => {
            let mut raw = Vec::new();
            let listed = generator.list_unmerged(&self.state.narrow(), Counting::Moves, &mut raw);
            listed.map_err(|jumps| self.variant.too_many_jumps(jumps))?;
            Ok(raw.into_iter().map(|mv| Move::new(&self.variant, mv)).collect())
        })
    }

    /// Does as `routes_between` does, under rules that have the huff or the bonus.
    pub(super) fn routes_with_removals(
        &self,
        starts: Bitboard<WIDEST>,
        end: Option<u8>,
    ) -> Result<Vec<Route>> {
        let mut bare: BTreeMap<(Option<u8>, AnyRawMove), Route> = BTreeMap::new();
        for huffed in [None]
            .into_iter()
            .chain(self.state.offenders().bits().map(Some))
        {
            let position = Self::new(&self.variant, self.state.after_huff(huffed));
            let routes = position.bare_routes(starts, end)?.into_iter();
            bare.extend(routes.map(|route| ((huffed, route.raw.mv), route)));
        }
        let route = |mv: Move| match (mv.raw(), mv.raw().penalties().removed) {
            (raw, _) if !starts.has(raw.from) || end.is_some_and(|end| end != raw.to) => None,
            (_, Removed::LastPiece(_)) => Some(Route::of_huff_alone(self, mv)),
            (raw, removed) => Some(bare.get(&(removed.huffed(), raw.bare()))?.within(self, mv)),
        };
        Ok(self.sorted_moves()?.into_iter().filter_map(route).collect())
    }
}
