//! Searches for captures. Rays or tracks offer the jumps, and this file says what follows from each.
//!
//! A flying piece is followed over all the landing squares of a jump at once, as a set. Pauses
//! between two jumps in one line therefore make one route, as the language says, with no work to
//! merge them.

use std::slice;

use super::{
    AnyState, Generator, RawMove, State, Storage,
    storage::{Victim, called_if_long},
    track_jumps,
};
use crate::{
    rules::{Kind, Landing, Removal, Reversal, Timing},
    table::{Bitboard, CaptureTrack, Rank, Ranking, Ray, SideTable, Tracks},
};

/// Before more routes than this are stored, a dry run makes sure that the limit on jumps will hold.
const UNCHECKED_ROUTES: usize = 1 << 16;

/// A generator that can be stopped looks at its `Progress` after this many jumps.
const JUMPS_BETWEEN_CHECKS: u32 = 1 << 16;

/// This error holds the position that passed the generator's `max_jumps`, or in which it was
/// stopped.
#[derive(Debug)]
pub(crate) struct TooManyJumps(pub Box<AnyState>);

/// A sink receives the captures of the best rank so far.
pub(super) trait Sink<const N: usize, S: Storage> {
    /// Drops all the captures so far, which have been outranked.
    fn clear(&mut self);
    fn push(&mut self, mv: RawMove<N, S>, last_jump: &Chain<'_, N, S>);
    /// Counts the captures that it has kept.
    fn len(&self) -> usize;
}

/// The sinks that are seldom used share one copy of the search.
pub(super) type AnySink<'a, const N: usize, S> = dyn Sink<N, S> + 'a;

impl<const N: usize, S: Storage> Sink<N, S> for () {
    fn clear(&mut self) {}

    fn push(&mut self, _: RawMove<N, S>, _: &Chain<'_, N, S>) {}

    fn len(&self) -> usize {
        0
    }
}

/// A chain is a capture in progress.
#[derive(Clone, Copy)]
pub(super) struct Chain<'a, const N: usize, S: Storage> {
    /// Holds the squares on which the piece may be standing.
    pub at: Bitboard<N>,
    /// Holds the squares that its next jump may cross.
    pub open: Bitboard<N>,
    pub taken: Bitboard<N>,
    /// Counts the pieces taken so far.
    victims: u8,
    rank: Rank<N>,
    jumps_as: Kind,
    is_crowned: bool,
    capture_state: S::CaptureState,
    pub last_jump: Option<Link<'a, N, S>>,
}

/// A link is the jump that leads from one chain to the next.
#[derive(Clone, Copy)]
pub(super) struct Link<'a, const N: usize, S: Storage> {
    pub before: &'a Chain<'a, N, S>,
    pub way: Way<'a, N>,
    pub victim: u8,
    pub victim_kind: Kind,
}

/// A way is the part of the table that a jump follows.
#[derive(Clone, Copy)]
pub(super) enum Way<'a, const N: usize> {
    Ray(&'a Ray<N>),
    Track(&'a CaptureTrack),
}

/// A jump is one that the board has room for.
pub(super) struct Jump<'a, const N: usize> {
    pub way: Way<'a, N>,
    pub victim: u8,
    /// Lists the pieces that are taken with the victim, the nearest first.
    pub line: &'a [u8],
    /// Holds the nearest of the `landings`.
    pub behind: u8,
    pub landings: Bitboard<N>,
}

impl<const N: usize, S: Storage> Chain<'_, N, S> {
    /// Takes one more piece of a line off the board.
    #[inline(always)]
    fn take_too(&mut self, square: u8, kind: Kind, ranking: &Ranking) {
        self.taken |= Bitboard::bit(square);
        self.open |= Bitboard::bit(square);
        self.rank = ranking.after_jump(self.rank, self.victims, kind);
        self.victims += 1;
    }
}

impl<const N: usize, S: Storage> Generator<N, S> {
    /// Gives the mover's pieces that can capture.
    #[inline(always)]
    pub fn jumpers(&self, state: &State<N, S>) -> Bitboard<N> {
        if let Some(tracks) = &self.tracks {
            return self.jumpers_on(tracks, state);
        }
        called_if_long::<N, S, _>(
            #[inline(always)]
            || self.jumpers_on_rays(state),
        )
    }

    #[inline(always)]
    fn jumpers_on_rays(&self, state: &State<N, S>) -> Bitboard<N> {
        let side = self.side(state.side);
        let empty = self.empty(state);
        let movers = self.movers(state);
        let mut jumpers = Bitboard::none();
        self.for_each_kind(
            state,
            movers,
            #[inline(always)]
            |kind, pieces| {
                jumpers |=
                    side.piece(kind)
                        .jumpers_in_one(pieces & movers, self.prey(state, kind), empty);
            },
        );
        jumpers
    }

    /// Gives `sink` every route that `priority` allows, and counts the jumps tried.
    pub(super) fn search_captures(
        &self,
        state: &State<N, S>,
        jumpers: Bitboard<N>,
        sink: &mut (impl Sink<N, S> + ?Sized),
    ) -> Result<u32, TooManyJumps> {
        let jumps = match Search::run(self, state, jumpers, sink, UNCHECKED_ROUTES) {
            Ok(jumps) => Ok(jumps),
            Err(Excess::Jumps) => Err(Excess::Jumps),
            Err(Excess::Routes) => {
                sink.clear();
                Search::run(
                    self,
                    state,
                    jumpers,
                    &mut () as &mut AnySink<'_, N, S>,
                    usize::MAX,
                )
                .and_then(|_| Search::run(self, state, jumpers, sink, usize::MAX))
            }
        };
        jumps.map_err(|_| TooManyJumps(Box::new(state.widen())))
    }
}

/// An excess is what a search had too many of.
enum Excess {
    Jumps,
    Routes,
}

/// A search follows every capture of one position, depth first.
struct Search<'a, const N: usize, S: Storage, K: ?Sized> {
    generator: &'a Generator<N, S>,
    side: &'a SideTable<N>,
    state: &'a State<N, S>,
    sink: &'a mut K,
    from: u8,
    best: Rank<N>,
    /// Counts the jumps until the next check or, with none in reserve, until the search gives up.
    jumps_left: i64,
    jumps_in_reserve: u32,
    max_routes: usize,
}

impl<'a, const N: usize, S: Storage, K: Sink<N, S> + ?Sized> Search<'a, N, S, K> {
    /// Runs a search, and gives the number of jumps that it tried.
    fn run(
        generator: &'a Generator<N, S>,
        state: &'a State<N, S>,
        jumpers: Bitboard<N>,
        sink: &'a mut K,
        max_routes: usize,
    ) -> Result<u32, Excess> {
        let side = generator.side(state.side);
        let first_jumps = generator.max_jumps.min(JUMPS_BETWEEN_CHECKS);
        let mut search = Self {
            generator,
            side,
            state,
            sink,
            from: 0,
            best: Rank::LOWEST,
            jumps_left: first_jumps.into(),
            jumps_in_reserve: generator.max_jumps - first_jumps,
            max_routes,
        };
        for from in jumpers.bits() {
            let at = Bitboard::bit(from);
            let kind = state.kind_at(from);
            search.from = from;
            let start = Chain {
                at,
                open: generator.empty(state) | at,
                taken: Bitboard::none(),
                victims: 0,
                rank: side.ranking.start(kind),
                jumps_as: kind,
                is_crowned: false,
                capture_state: S::CaptureState::default(),
                last_jump: None,
            };
            match generator.tracks {
                Some(_) => search.jump_on_tracks(&start),
                None => search.jump_on_rays(&start),
            };
        }
        match u32::try_from(search.jumps_left + i64::from(search.jumps_in_reserve)) {
            Ok(left) => Ok(generator.max_jumps - left),
            Err(_) if search.sink.len() > max_routes => Err(Excess::Routes),
            Err(_) => Err(Excess::Jumps),
        }
    }

    #[inline(always)]
    fn has_given_up(&mut self) -> bool {
        self.jumps_left < 0 && !self.draw_on_reserve()
    }

    /// Moves jumps from the reserve to `jumps_left`, and says whether there are any left.
    #[cold]
    fn draw_on_reserve(&mut self) -> bool {
        if self.generator.is_stopped() {
            self.jumps_in_reserve = 0;
        }
        let more = self.jumps_in_reserve.min(JUMPS_BETWEEN_CHECKS);
        self.jumps_in_reserve -= more;
        self.jumps_left += i64::from(more);
        self.jumps_left >= 0
    }

    /// Gives the pieces that the next jump of `chain` may take.
    #[inline(always)]
    fn prey(&self, chain: &Chain<'_, N, S>) -> Bitboard<N> {
        if const { S::HAS_KINDS } {
            return self.generator.prey(self.state, chain.jumps_as) & !chain.taken;
        }
        let uncovered = S::uncovered(&chain.capture_state);
        let foe = self.state.foe & !chain.taken | uncovered.foe;
        let piece = self.side.piece(chain.jumps_as);
        piece.prey(foe, self.state.kings ^ uncovered.kind_changes)
    }

    /// Gives the squares on which the piece of `chain` is crowned. It changes only once in a move.
    #[inline(always)]
    fn zone(&self, chain: &Chain<'_, N, S>) -> Bitboard<N> {
        match chain.jumps_as {
            kind if const { S::HAS_KINDS } => self.side.piece(kind).zone.only_if(!chain.is_crowned),
            Kind::Man => self.side.zone,
            _ => Bitboard::none(),
        }
    }

    /// Follows every jump from `chain` along the rays, and says whether there was one.
    fn jump_on_rays(&mut self, chain: &Chain<'_, N, S>) -> bool {
        let (piece, prey) = (self.side.piece(chain.jumps_as), self.prey(chain));
        let mut has_jumped = false;
        let mut rays = piece.captures.iter();
        while let Some((ray, victims)) = next_with_victims(&mut rays, chain.at, prey, chain.open) {
            for victim in victims.bits() {
                if self.has_given_up() {
                    return true;
                }
                let behind = victim.wrapping_add_signed(ray.shift);
                let landings = piece.landings(ray, Bitboard::bit(behind), chain.open);
                let way = Way::Ray(ray);
                let jump = Jump {
                    way,
                    victim,
                    line: &[],
                    behind,
                    landings,
                };
                self.jump(chain, jump, Self::jump_on_rays);
                has_jumped = true;
            }
        }
        has_jumped
    }

    /// Does as `jump_on_rays` does, along the tracks.
    fn jump_on_tracks(&mut self, chain: &Chain<'_, N, S>) -> bool {
        let may_jump = |tracks: &&Tracks<N>| chain.victims == 0 || tracks.turns.allow_any();
        let Some(tracks) = self.generator.tracks.as_deref().filter(may_jump) else {
            return false;
        };
        let prey = self.prey(chain);
        let captures = tracks.captures(self.state.side, chain.jumps_as);
        let mut has_jumped = false;
        track_jumps::for_each_jump(
            tracks,
            captures,
            chain,
            prey,
            #[inline(always)]
            |jump| {
                has_jumped = true;
                let goes_on = !self.has_given_up();
                if goes_on {
                    self.jump(chain, jump, Self::jump_on_tracks);
                }
                goes_on
            },
        );
        has_jumped
    }

    /// Makes one jump, and lets `jump_on` make those that follow.
    #[inline(always)]
    fn jump(
        &mut self,
        chain: &Chain<'_, N, S>,
        jump: Jump<'_, N>,
        jump_on: fn(&mut Self, &Chain<'_, N, S>) -> bool,
    ) {
        let (victim, landings) = (jump.victim, jump.landings);
        let generator = self.generator;
        let piece = self.side.piece(chain.jumps_as);
        let uncovered = S::uncovered(&chain.capture_state);
        let victim_kind = match const { S::HAS_KINDS } {
            true => self.state.kind_at(victim),
            false => Kind::king_if((self.state.kings ^ uncovered.kind_changes).has(victim)),
        };
        let stops = match piece.landing {
            Landing::BehindLast => Bitboard::bit(jump.behind),
            Landing::BehindLastKing if victim_kind != Kind::Man => Bitboard::bit(jump.behind),
            _ => landings,
        };
        self.jumps_left -= if piece.lands_far {
            // Without this hint the bits are counted for short jumps too.
            std::hint::cold_path();
            landings.len().into()
        } else {
            1
        };

        let taken = chain.taken | Bitboard::bit(victim);
        let jumped = Victim {
            square: victim,
            kind: victim_kind,
            is_uncovered: uncovered.occupied.has(victim),
        };
        let capture_state = S::after_jump(generator, self.state, chain.capture_state, jumped);
        let open = match (generator.removal, generator.reversal) {
            (Removal::AfterMove, _) => chain.open,
            // Only a turn straight back could meet the piece just jumped, so leaving it for one
            // jump forbids that.
            (Removal::Immediate, Reversal::Forbidden) => {
                chain.open | chain.taken & !uncovered.occupied
            }
            (Removal::Immediate, Reversal::Allowed) => {
                chain.open | taken & !S::uncovered(&capture_state).occupied
            }
        };
        let crowning = match generator.timing {
            Timing::AtRest => Bitboard::none(),
            _ => landings & self.zone(chain),
        };
        let mut unchanged = Chain {
            at: landings & !crowning,
            open,
            taken,
            capture_state,
            victims: chain.victims + 1,
            rank: self
                .side
                .ranking
                .after_jump(chain.rank, chain.victims, victim_kind),
            last_jump: Some(Link {
                before: chain,
                way: jump.way,
                victim,
                victim_kind,
            }),
            ..*chain
        };

        for &next in jump.line {
            unchanged.take_too(next, self.state.kind_at(next), &self.side.ranking);
        }

        unchanged.open &= !generator.survivors(self.state);

        let mut goes_on = !unchanged.at.is_empty() && jump_on(self, &unchanged);
        if !crowning.is_empty() {
            let jumps_as = match generator.timing {
                Timing::Immediate if const { S::HAS_KINDS } => piece.crowned,
                Timing::Immediate => Kind::King,
                _ => chain.jumps_as,
            };
            let crowned = Chain {
                at: crowning,
                jumps_as,
                is_crowned: true,
                ..unchanged
            };
            goes_on |= generator.timing != Timing::EndsMove && jump_on(self, &crowned);
            if !(goes_on && generator.must_continue) {
                self.stop(&crowned, stops);
            }
        }
        if !(goes_on && generator.must_continue) {
            self.stop(&unchanged, stops);
        }
    }

    #[inline(always)]
    fn stop(&mut self, chain: &Chain<'_, N, S>, stops: Bitboard<N>) {
        if chain.rank < self.best || !chain.at.meets(stops) || self.has_given_up() {
            return;
        }
        if chain.rank > self.best {
            self.best = chain.rank;
            self.sink.clear();
        }
        let always_crowns = S::HAS_KINDS && self.side.piece(chain.jumps_as).is_crowned_by_capturing;
        for to in (chain.at & stops).bits() {
            let crowns = chain.is_crowned || always_crowns || self.zone(chain).has(to);
            self.sink.push(
                RawMove {
                    from: self.from,
                    to,
                    taken: chain.taken,
                    crowns,
                    effects: S::effects(&chain.capture_state),
                },
                chain,
            );
        }
        if self.sink.len() > self.max_routes {
            (self.jumps_left, self.jumps_in_reserve) = (-1, 0);
        }
    }
}

/// Finds the next of `rays` along which a piece on one of `at` can jump, with its victims. Most rays
/// have none, and a loop of their own passes over them sooner.
#[inline(always)]
fn next_with_victims<'a, const N: usize>(
    rays: &mut slice::Iter<'a, Ray<N>>,
    at: Bitboard<N>,
    prey: Bitboard<N>,
    open: Bitboard<N>,
) -> Option<(&'a Ray<N>, Bitboard<N>)> {
    for ray in rays {
        let victims = match ray.is_flying {
            true => ray.victims(at, ray.exposed(prey, open), open),
            false => (ray.takeoffs(prey, open) & at).rotate(ray.ahead.rotations[0]),
        };
        if !victims.is_empty() {
            return Some((ray, victims));
        }
    }
    None
}
