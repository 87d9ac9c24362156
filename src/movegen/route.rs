//! Traces captures with the jumps that make them, for reading and writing moves.

use std::{collections::BTreeMap, iter};

use super::{
    AnyRawMove, Generator, RawMove, State, Storage, TooManyJumps,
    captures::{AnySink, Chain, Link, Sink, Way},
};
use crate::{
    rules::{Direction, Kind, Manner},
    table::{Bitboard, WIDEST},
};

/// A raw route is a move with one order of its jumps. A quiet move has none.
#[derive(Clone, Debug)]
pub(crate) struct RawRoute {
    pub mv: AnyRawMove,
    pub jumps: Vec<Jump>,
}

/// A jump is one leg of a capture, which may be a step that approaches or withdraws.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jump {
    pub victim: u8,
    pub victim_kind: Kind,
    /// Holds the pieces that are taken in a line with the victim.
    line: Bitboard<WIDEST>,
    pub manner: Option<Manner>,
    pub direction: Direction,
    /// Holds the nearest square that it could land on, which tells the line that it follows.
    behind: u8,
    /// Holds the squares that it may land on and still follow the route.
    pub landings: Bitboard<WIDEST>,
    /// Holds the one of `landings` nearest to the victim, which is the one written.
    pub landing: u8,
}

impl Jump {
    /// Lists the squares of the pieces that it takes, the nearest first.
    pub fn victims(&self) -> impl Iterator<Item = u8> + use<> {
        let mut line: Vec<u8> = self.line.bits().collect();
        line.sort_unstable_by_key(|bit| bit.abs_diff(self.victim));
        iter::once(self.victim).chain(line)
    }
}

impl RawRoute {
    fn trace<const N: usize, S: Storage>(mv: RawMove<N, S>, mut chain: &Chain<'_, N, S>) -> Self {
        let mut jumps = Vec::new();
        let mut landings = Bitboard::bit(mv.to);
        while let Some(Link {
            before,
            way,
            victim,
            victim_kind,
        }) = chain.last_jump
        {
            let landing = landings
                .bits()
                .min_by_key(|bit| bit.abs_diff(victim))
                .unwrap_or(mv.to);
            let (direction, behind, takeoffs) = match way {
                Way::Ray(ray) => (
                    ray.direction,
                    victim.wrapping_add_signed(ray.shift),
                    before.at & ray.origins(Bitboard::bit(victim), before.open),
                ),
                Way::Track(track) => (
                    track.direction,
                    track.square_behind(victim),
                    Bitboard::bit(track.from),
                ),
            };
            jumps.push(Jump {
                victim,
                victim_kind,
                line: (chain.taken & !before.taken & !Bitboard::bit(victim)).resize(),
                manner: match way {
                    Way::Ray(_) => None,
                    Way::Track(track) => track.manner,
                },
                direction,
                behind,
                landings: landings.resize(),
                landing,
            });
            landings = takeoffs;
            chain = before;
        }
        jumps.reverse();
        Self {
            mv: mv.widen(),
            jumps,
        }
    }
}

/// A route query says which of a position's legal captures to trace.
#[derive(Clone, Copy)]
pub(crate) struct RouteQuery<'a> {
    /// Holds the pieces whose routes are wanted. Those of other pieces may be left out.
    pub starts: Bitboard<WIDEST>,
    /// Filters the moves first, since tracing a route takes far longer than finding it.
    pub wants_move: &'a dyn Fn(&AnyRawMove) -> bool,
    pub wants_route: &'a dyn Fn(&RawRoute) -> bool,
    pub one_for_each: Distinction,
}

/// A distinction is what makes two routes of one move count as two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Distinction {
    Move,
    OrderOfJumps,
    ListOfLandings,
}

impl RouteQuery<'_> {
    pub fn one_for_each(distinction: Distinction) -> Self {
        Self {
            starts: !Bitboard::none(),
            wants_move: &|_| true,
            wants_route: &|_| true,
            one_for_each: distinction,
        }
    }
}

impl<const N: usize, S: Storage> Generator<N, S> {
    /// Lists the routes that `query` asks for, in the order of their moves.
    pub fn routes(
        &self,
        state: &State<N, S>,
        query: RouteQuery<'_>,
    ) -> Result<Vec<RawRoute>, TooManyJumps> {
        let mut tracer = Tracer {
            query,
            routes: BTreeMap::new(),
        };
        let jumpers = self.rivals(state, self.jumpers(state), query.starts.resize());
        self.search_captures(state, jumpers, &mut tracer as &mut AnySink<'_, N, S>)?;
        Ok(tracer.routes.into_values().collect())
    }
}

struct Tracer<'a> {
    query: RouteQuery<'a>,
    routes: BTreeMap<RouteKey, RawRoute>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RouteKey {
    mv: AnyRawMove,
    /// Holds two squares that tell each jump from any other.
    jumps: Vec<[u8; 2]>,
}

impl<const N: usize, S: Storage> Sink<N, S> for Tracer<'_> {
    fn clear(&mut self) {
        self.routes.clear();
    }

    fn len(&self) -> usize {
        self.routes.len()
    }

    fn push(&mut self, mv: RawMove<N, S>, last_jump: &Chain<'_, N, S>) {
        let mut key = RouteKey {
            mv: mv.widen(),
            jumps: Vec::new(),
        };
        // Only `Distinction::Move` stores a key with no jumps.
        if !(self.query.wants_move)(&key.mv) || self.routes.contains_key(&key) {
            return;
        }
        let route = RawRoute::trace(mv, last_jump);
        if !(self.query.wants_route)(&route) {
            return;
        }
        let jumps = route.jumps.iter();
        match self.query.one_for_each {
            Distinction::Move => {}
            Distinction::OrderOfJumps => key
                .jumps
                .extend(jumps.map(|jump| [jump.victim, jump.behind])),
            Distinction::ListOfLandings => key
                .jumps
                .extend(jumps.map(|jump| [jump.landing, jump.victim])),
        }
        self.routes.entry(key).or_insert(route);
    }
}
