//! Lists the commonest captures along rays, several times as fast as the search does.
//!
//! It follows short jumps, which never land where they have jumped, and the flights of kings whose victims
//! stay until the move ends. So it needs no rule on removal or on turning back. It leaves any other captures
//! to the search, which defines them all.

use super::{Generator, RawMove, State, Storage};
use crate::{
    cpu::InstructionSet,
    rules::{Kind, Timing},
    table::{Bitboard, Exposed, Fan, Flights, SideTable},
};

/// A position with more jumps than this is left to the search, which can be stopped.
const MOST_JUMPS: u32 = 1 << 8;
/// A capture of at most this many pieces has only one route.
const LONGEST_WITH_ONE_ROUTE: u32 = 2;

/// A walk follows the captures of one position, depth first.
struct Walk<'a, const N: usize, S: Storage> {
    side: &'a SideTable<N>,
    kings: Bitboard<N>,
    moves: &'a mut Vec<RawMove<N, S>>,
    /// Captures of at most this many pieces are only counted, and not added to `moves`.
    longest_unlisted: u32,
    unlisted: u32,
    best_rank: u64,
    jumps_left: u32,
    instructions: InstructionSet,
}

/// A jumper is a piece with short jumps that a walk follows.
struct Jumper<'a, const N: usize> {
    jumps: &'a Fan<N>,
    from: u8,
    exposed: Exposed<N>,
    /// Holds the squares on which a capture crowns it, if it ends there.
    zone: Bitboard<N>,
    /// Holds the squares on which it is crowned even if it could go on.
    crowning_at_once: Bitboard<N>,
}

/// A flier is a flying king that a walk follows.
struct Flier<'a, const N: usize> {
    flights: &'a Flights<N>,
    from: u8,
    exposed: Exposed<N>,
    open: Bitboard<N>,
}

/// A chain is a capture by short jumps that is in progress.
#[derive(Clone, Copy)]
struct Chain<const N: usize> {
    at: u8,
    taken: Bitboard<N>,
    rank: u64,
    /// Holds the pieces that it can jump next, and that have not yet been followed.
    victims: Bitboard<N>,
}

/// `Walked` is what a walk has found, besides the moves that it has listed.
pub(super) struct Walked {
    pub jumps: u32,
    /// Counts the legal captures that it has left out of the list.
    pub unlisted: u32,
}

impl<const N: usize, S: Storage> Generator<N, S> {
    /// Replaces the contents of `moves` with the legal captures of `jumpers`, once for each route. With
    /// `only_to_count`, it leaves out those that can have no second route. It gives `None` if the captures have to be
    /// searched for.
    #[inline(always)]
    pub(super) fn list_common_captures(
        &self,
        state: &State<N, S>,
        jumpers: Bitboard<N>,
        only_to_count: bool,
        moves: &mut Vec<RawMove<N, S>>,
    ) -> Option<Walked> {
        if const { N > 1 || S::HAS_STACKS || S::HAS_KINDS } {
            return None;
        }
        if jumpers.is_empty() || !self.must_capture || !self.are_common(state, jumpers) {
            return None;
        }
        moves.clear();
        self.instructions.with_popcount(
            #[inline(always)]
            move || self.walk(state, jumpers, only_to_count, moves),
        )
    }

    #[inline(always)]
    fn walk(
        &self,
        state: &State<N, S>,
        jumpers: Bitboard<N>,
        only_to_count: bool,
        moves: &mut Vec<RawMove<N, S>>,
    ) -> Option<Walked> {
        let side = self.side(state.side);
        let most_jumps = self.max_jumps.min(MOST_JUMPS);
        let mut walk = Walk {
            side,
            kings: state.kings,
            moves,
            longest_unlisted: u32::from(only_to_count) * LONGEST_WITH_ONE_ROUTE,
            unlisted: 0,
            best_rank: 0,
            jumps_left: most_jumps,
            instructions: self.instructions,
        };
        for from in jumpers.bits() {
            let kind = Kind::king_if(state.kings.has(from));
            let (piece, prey) = (side.piece(kind), self.prey(state, kind));
            let (open, rank) = (
                self.empty(state) | Bitboard::bit(from),
                side.ranking.mover[kind as usize],
            );
            if let Some(flights) = &piece.capturing_flights {
                let exposed = flights.exposed(prey, open);
                let victims = flights.victims(from, &exposed, open);
                let flier = Flier {
                    flights,
                    from,
                    exposed,
                    open,
                };
                walk.fly(&flier, from, victims, Bitboard::none(), rank)?;
                continue;
            }
            let zone = side.zone.only_if(kind == Kind::Man);
            let jumps = piece.short_jumps.as_ref()?;
            let jumper = Jumper {
                jumps,
                from,
                exposed: jumps.exposed(prey, open),
                zone,
                crowning_at_once: zone.only_if(self.timing != Timing::AtRest),
            };
            let start = Chain {
                at: from,
                taken: Bitboard::none(),
                rank,
                victims: jumps.victims(from, &jumper.exposed),
            };
            walk.follow(&jumper, start)?;
        }
        Some(Walked {
            jumps: most_jumps - walk.jumps_left,
            unlisted: walk.unlisted,
        })
    }

    /// Counts the legal captures of `jumpers`, if all are one short jump by a man and rank alike.
    #[inline(always)]
    pub(super) fn count_single_jumps(
        &self,
        state: &State<N, S>,
        jumpers: Bitboard<N>,
    ) -> Option<u32> {
        let side = self.side(state.side);
        if const { N > 1 || S::HAS_STACKS || S::HAS_KINDS } {
            return None;
        }
        if !self.are_common(state, jumpers) || jumpers.meets(state.kings) {
            return None;
        }
        let prey = self.prey(state, Kind::Man);
        let jumps = side.piece(Kind::Man).short_jumps.as_ref()?;
        let first = jumps.first_jumps(jumpers, prey, self.empty(state));
        let may_go_on = first.takeoffs | side.zone.only_if(self.timing != Timing::AtRest);
        let may_differ = side.ranking.tells_victims_apart() && prey.meets(state.kings);
        let is_all =
            !first.landings.meets(may_go_on) && !may_differ && first.count <= self.max_jumps;
        is_all.then_some(first.count)
    }

    /// Says whether a walk can follow the captures of `jumpers`. It keeps a rank as one sum, with no order of kings.
    #[inline(always)]
    fn are_common(&self, state: &State<N, S>, jumpers: Bitboard<N>) -> bool {
        let side = self.side(state.side);
        let [by_men, by_kings] = [
            side.piece(Kind::Man).has_common_captures,
            side.piece(Kind::King).has_common_captures,
        ];
        let uncommon = state.kings.only_if(!by_kings);
        let ranked_by_order = state.kings.only_if(side.ranking.after_order.is_some());
        by_men && (jumpers & uncommon | state.foe & ranked_by_order).is_empty()
    }
}

impl<const N: usize, S: Storage> Walk<'_, N, S> {
    /// Follows `chain` to its end over each of its victims, of which it must have one.
    #[inline(always)]
    fn follow(&mut self, jumper: &Jumper<'_, N>, mut chain: Chain<N>) -> Option<()> {
        while let Some(victim) = chain.victims.bits().next() {
            chain.victims ^= Bitboard::bit(victim);
            if !chain.victims.is_empty() {
                self.follow_others(jumper, chain)?;
            }
            chain.at = victim.wrapping_add(victim).wrapping_sub(chain.at);
            chain.taken |= Bitboard::bit(victim);
            chain.rank += self.side.ranking.victim[usize::from(self.kings.has(victim))];
            chain.victims = jumper.jumps.victims(chain.at, &jumper.exposed) & !chain.taken;
            self.jumps_left = self.jumps_left.checked_sub(1)?;
            if jumper.crowning_at_once.has(chain.at) {
                return None;
            }
        }
        self.keep(
            jumper.from,
            Bitboard::bit(chain.at),
            chain.taken,
            jumper.zone.has(chain.at),
            chain.rank,
        );
        Some(())
    }

    /// Jumps each of `victims` from `at`, and follows those captures to their ends.
    #[inline(always)]
    fn fly(
        &mut self,
        flier: &Flier<'_, N>,
        at: u8,
        victims: Bitboard<N>,
        taken: Bitboard<N>,
        rank: u64,
    ) -> Option<()> {
        let Flier {
            flights,
            from,
            open,
            ..
        } = *flier;
        for victim in victims.bits() {
            let taken = taken | Bitboard::bit(victim);
            let rank = rank + self.side.ranking.victim[usize::from(self.kings.has(victim))];
            let [landings, line] = flights.behind(at, victim, open);
            self.jumps_left = self.jumps_left.checked_sub(landings.len())?;
            let mut followed = Bitboard::none();
            for landing in landings.bits() {
                // A piece further on in the same line is one route, from whichever square it is jumped.
                let next =
                    flights.victims(landing, &flier.exposed, open) & !(taken | followed & line);
                if !next.is_empty() {
                    self.fly_on(flier, landing, next, taken, rank)?;
                    followed |= next;
                }
            }
            if followed.is_empty() {
                self.keep(from, landings, taken, false, rank);
            }
        }
        Some(())
    }

    /// Keeps a capture for each of `ends`, if its `rank` is legal so far, and drops those that it outranks.
    #[inline(always)]
    fn keep(&mut self, from: u8, ends: Bitboard<N>, taken: Bitboard<N>, crowns: bool, rank: u64) {
        if rank > self.best_rank {
            (self.best_rank, self.unlisted) = (rank, 0);
            self.moves.clear();
        }
        if taken.len() <= self.longest_unlisted {
            self.unlisted += ends.len() * u32::from(rank == self.best_rank);
        } else if rank == self.best_rank {
            for to in ends.bits() {
                self.moves.push(RawMove {
                    taken,
                    ..RawMove::quiet(from, to, crowns)
                });
            }
        }
    }

    #[inline(never)]
    fn fly_on(
        &mut self,
        flier: &Flier<'_, N>,
        at: u8,
        victims: Bitboard<N>,
        taken: Bitboard<N>,
        rank: u64,
    ) -> Option<()> {
        self.instructions.with_popcount(
            #[inline(always)]
            move || self.fly(flier, at, victims, taken, rank),
        )
    }

    #[inline(never)]
    fn follow_others(&mut self, jumper: &Jumper<'_, N>, chain: Chain<N>) -> Option<()> {
        self.instructions.with_popcount(
            #[inline(always)]
            move || self.follow(jumper, chain),
        )
    }
}
