//! Captures with the jumps that make them, for reading and writing moves.

use std::collections::BTreeMap;

use super::{
    Ply, State, TooManyJumps,
    captures::{Chain, Sink},
};
use crate::{
    rules::Direction,
    table::{Bitboard, Table, WIDEST},
};

/// A move with one order of its jumps. A quiet move has none.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub ply: Ply<WIDEST>,
    pub jumps: Vec<Jump>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Jump {
    pub victim: u8,
    pub direction: Direction,
    /// The squares that it may land on and still follow the route.
    pub landings: Bitboard<WIDEST>,
    /// The one of them nearest to the victim, which is the one written.
    pub landing: u8,
}

impl Route {
    fn trace<const N: usize>(ply: Ply<N>, mut chain: &Chain<'_, N>) -> Self {
        let mut jumps = Vec::new();
        let mut landings = Bitboard::bit(ply.to);
        while let Some((before, ray, victim)) = chain.previous {
            let landing = landings.bits().min_by_key(|bit| bit.abs_diff(victim)).unwrap_or(ply.to);
            jumps.push(Jump { victim, direction: ray.direction, landings: landings.resize(), landing });
            landings = before.at & ray.origins(Bitboard::bit(victim), before.open);
            chain = before;
        }
        jumps.reverse();
        Self { ply: ply.resize(), jumps }
    }
}

impl<const N: usize> Table<N> {
    /// One legal capture route for each key that `classify` gives, in the order of the keys.
    /// Routes for which it gives `None` are dropped.
    pub fn routes<K: Ord>(
        &self,
        state: &State<N>,
        classify: impl Fn(&Route) -> Option<K>,
    ) -> Result<BTreeMap<K, Route>, TooManyJumps> {
        let mut tracer = Tracer { classify, routes: BTreeMap::new() };
        if !self.is_won_by_king(state) {
            self.search_captures(state, self.jumpers(state), &mut tracer)?;
        }
        Ok(tracer.routes)
    }
}

struct Tracer<K, F> {
    classify: F,
    routes: BTreeMap<K, Route>,
}

impl<const N: usize, K: Ord, F: Fn(&Route) -> Option<K>> Sink<N> for Tracer<K, F> {
    fn clear(&mut self) {
        self.routes.clear();
    }

    fn push(&mut self, ply: Ply<N>, last_jump: &Chain<'_, N>) {
        let route = Route::trace(ply, last_jump);
        if let Some(key) = (self.classify)(&route) {
            self.routes.entry(key).or_insert(route);
        }
    }
}
