//! A fork is a choice among moves that share their first and last squares.
//!
//! The same side acts again wherever their routes part, with the pair of the square that it has
//! reached and the next landing. To end the move there, it gives that square twice. If one landing
//! can take different pieces, as by approach or by withdrawal, it then gives the landing and the piece.
//! Last, if there is a choice of huff or bonus, it gives that piece's square twice, or for no huff the
//! move's own two squares.

use super::actions::Pair;
use crate::{
    Position,
    diagnostics::Result,
    movegen::{AnyRawMove, Jump, RawRoute},
    table::{Bitboard, WIDEST},
};

pub(super) struct Fork {
    /// These actions have led here.
    pub taken: Vec<Pair>,
    /// At least one route is always left.
    routes: Vec<RawRoute>,
    /// All the routes begin with this many of the same jumps.
    shared: usize,
    /// Says whether all the routes have the same next landing too.
    has_landed: bool,
    /// Says whether all the routes are the same to their end, and differ at most in a huff or a bonus.
    is_traced: bool,
}

impl Fork {
    /// Opens the choice among the legal moves with these ends, of which there must be some.
    pub fn new(position: &Position, [from, to]: Pair) -> Result<Self> {
        let moves = position.routes_between(Bitboard::bit(from), Some(to))?;
        let mut fork = Self {
            routes: moves.into_iter().map(|it| it.raw).collect(),
            shared: 0,
            has_landed: false,
            is_traced: false,
            taken: vec![[from, to]],
        };
        fork.pass_shared_jumps();
        Ok(fork)
    }

    /// Gives the next action of each move that is left.
    pub fn choices(&self) -> impl Iterator<Item = (Pair, &AnyRawMove)> {
        self.routes
            .iter()
            .map(|route| (self.next(route), &route.mv))
    }

    /// Keeps the routes that go on with `chosen`, which must be among the choices.
    pub fn choose(&mut self, chosen: Pair) {
        self.taken.push(chosen);
        let routes = std::mem::take(&mut self.routes).into_iter();
        self.routes = routes.filter(|route| self.next(route) == chosen).collect();
        self.pass_shared_jumps();
    }

    /// Gives the move, once there is no choice left.
    pub fn decided(&self) -> Option<AnyRawMove> {
        self.is_unanimous().then(|| self.routes[0].mv)
    }

    pub fn ends(&self) -> Pair {
        [self.routes[0].mv.from, self.routes[0].mv.to]
    }

    pub fn jumped(&self) -> Bitboard<WIDEST> {
        let made = &self.routes[0].jumps[..self.shared];
        made.iter().flat_map(Jump::victims).collect()
    }

    fn next(&self, route: &RawRoute) -> Pair {
        if self.is_traced {
            let removed = route.mv.penalties().removed.square();
            return removed.map_or([route.mv.from, route.mv.to], |square| [square; 2]);
        }
        if let Some(jump) = route.jumps.get(self.shared).filter(|_| self.has_landed) {
            return [jump.landing, jump.victim];
        }
        let here = route.jumps[..self.shared].last();
        let here = here.map_or(route.mv.from, |jump| jump.landing);
        [
            here,
            route
                .jumps
                .get(self.shared)
                .map_or(here, |jump| jump.landing),
        ]
    }

    fn is_unanimous(&self) -> bool {
        let first = self.next(&self.routes[0]);
        self.routes.iter().all(|route| self.next(route) == first)
    }

    fn pass_shared_jumps(&mut self) {
        while self.is_unanimous() && self.shared < self.routes[0].jumps.len() {
            self.shared += usize::from(self.has_landed);
            self.has_landed = !self.has_landed;
        }
        self.is_traced |= self.is_unanimous();
    }
}
