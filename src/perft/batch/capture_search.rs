//! Finds the captures of many positions together, by landing a queue of jumps at a time.

use std::{mem, ops::Range};

use super::{
    lanes::{LaneSets, Lanes},
    pending::{Chain, Flights, Hops, Pending, Surroundings},
    plan::{PiecePlan, Plan},
    queue::{Positions, Queue},
    tally::{Ends, tag},
    way::Way,
};
use crate::{
    rules::{Kind, Landing, Removal, Timing},
    table::Bits,
};

/// Holds the queues of the breadth-first search for captures of any kind.
pub(super) struct CaptureSearch<const N: usize> {
    /// Has one entry for each `Kind`.
    pending: [Pending<N>; 2],
    /// Holds the queue that is being landed, for which an empty one has been swapped.
    hops: Hops<N>,
    flights: Flights<N>,
}

impl<const N: usize> CaptureSearch<N> {
    pub fn new<V: Lanes>(plans: &[Plan<'_, V, N>; 2]) -> Self {
        Self {
            pending: Kind::BOTH.map(|kind| Pending::new(plans, kind)),
            hops: Queue::new(),
            flights: Queue::new(),
        }
    }

    /// Fills `ends` with every complete capture of these `rows`, which are whole vectors. It gives
    /// false if they do not fit.
    pub fn search<V: Lanes>(
        &mut self,
        plan: &Plan<'_, V, N>,
        positions: &Positions<N>,
        rows: Range<usize>,
        ends: &mut Ends<N>,
    ) -> bool {
        ends.queue.len = 0;
        for kind in Kind::BOTH {
            self.begin(plan, plan.piece(kind), positions, rows.clone());
        }
        // Men go first, because one that is crowned may jump on as a king.
        let fits = self.land_all(plan, &plan.man, ends) && self.land_all(plan, &plan.king, ends);
        if !fits {
            self.pending.iter_mut().for_each(Pending::clear);
            (self.hops.len, self.flights.len) = (0, 0);
        }
        fits
    }

    /// Queues the first jumps of one kind of piece.
    fn begin<V: Lanes>(
        &mut self,
        plan: &Plan<'_, V, N>,
        piece: &PiecePlan<'_, V, N>,
        positions: &Positions<N>,
        rows: Range<usize>,
    ) {
        let pending = &mut self.pending[piece.kind as usize];
        let rank = plan.side.ranking.mover[piece.kind as usize];
        V::enable(
            #[inline(always)]
            || {
                for row in rows.step_by(V::COUNT) {
                    let position @ [own, foe, kings] = positions.sets::<V>(row);
                    let at = own
                        & if piece.kind == Kind::King {
                            kings
                        } else {
                            !kings
                        };
                    if at.nonzero() != 0 {
                        let (prey, open) = (piece.table.prey(foe, kings), plan.empty(position));
                        let tag = V::counting_from(row as u64 | rank << tag::RANK_SHIFT);
                        pending.begin(
                            piece,
                            Surroundings { at, open, prey },
                            Chain {
                                open,
                                foe,
                                kings,
                                tag,
                            },
                        );
                    }
                }
                pending.lift_fliers(piece);
            },
        );
    }

    /// Lands jumps until that kind of piece has none left. It gives false if a queue overflows.
    fn land_all<V: Lanes>(
        &mut self,
        plan: &Plan<'_, V, N>,
        piece: &PiecePlan<'_, V, N>,
        ends: &mut Ends<N>,
    ) -> bool {
        while !ends.queue.has_overflowed() {
            let pending = &mut self.pending[piece.kind as usize];
            if pending.hops.len > 0 {
                mem::swap(&mut self.hops, &mut pending.hops);
                if self.hops.has_overflowed() {
                    break;
                }
                self.land_hops(plan, piece, ends);
            } else if let Some((axis, way)) = pending.longest_flights() {
                mem::swap(&mut self.flights, &mut pending.flights[axis][way]);
                match way {
                    _ if self.flights.has_overflowed() => break,
                    0 => self.land_flights(plan, piece, (axis, &piece.captures[axis].up), ends),
                    _ => self.land_flights(plan, piece, (axis, &piece.captures[axis].down), ends),
                }
            } else {
                return true;
            }
        }
        false
    }

    fn land_hops<V: Lanes>(
        &mut self,
        plan: &Plan<'_, V, N>,
        piece: &PiecePlan<'_, V, N>,
        ends: &mut Ends<N>,
    ) {
        V::enable(
            #[inline(always)]
            || {
                for row in self.hops.take_rows::<V>() {
                    let [open, foe, kings, landing] = self.hops.sets::<V>(row);
                    let chain = Chain {
                        open,
                        foe,
                        kings,
                        tag: self.hops.tag(row),
                    };
                    let arrival = Arrival::new(plan, piece, chain, landing);
                    let victims = self.pending[piece.kind as usize].hop_on(
                        piece,
                        arrival.surroundings,
                        arrival.chain,
                    );
                    arrival.end(plan, landing, victims, &mut self.pending, ends);
                }
            },
        );
    }

    fn land_flights<V: Lanes, const UP: bool>(
        &mut self,
        plan: &Plan<'_, V, N>,
        piece: &PiecePlan<'_, V, N>,
        (axis, way): (usize, &Way<V, N, UP>),
        ends: &mut Ends<N>,
    ) {
        let lands_far = piece.table.lands_far && way.is_flying;
        let left_out = (!plan.can_turn_back).then_some(axis);
        V::enable(
            #[inline(always)]
            || {
                for row in self.flights.take_rows::<V>() {
                    let [open, foe, kings] = self.flights.sets::<V>(row);
                    let behind = way.ahead(open & foe);
                    let landings = if lands_far {
                        way.slide(behind, open)
                    } else {
                        behind
                    };
                    let stops = match piece.table.landing {
                        Landing::Anywhere | Landing::Behind => landings,
                        Landing::BehindLast => behind,
                        Landing::BehindLastKing => {
                            behind | landings.unless((open & foe & kings).any())
                        }
                    };
                    let chain = Chain {
                        open,
                        foe,
                        kings,
                        tag: self.flights.tag(row),
                    };
                    let arrival @ Arrival {
                        surroundings,
                        chain,
                        ..
                    } = Arrival::new(plan, piece, chain, landings);
                    let pending = &mut self.pending[piece.kind as usize];
                    let mut victims = pending.fly_on(piece, surroundings, chain, left_out);
                    if left_out.is_some() {
                        victims |=
                            pending.fly_straight_on((axis, way), surroundings, lands_far, chain);
                    }
                    arrival.end(plan, stops, victims, &mut self.pending, ends);
                }
            },
        );
    }
}

/// An arrival is a vector of jumps that have just landed.
#[derive(Clone, Copy)]
struct Arrival<V, const N: usize> {
    chain: Chain<V, N>,
    /// Holds what the piece that has jumped can see from there.
    surroundings: Surroundings<V, N>,
    /// Holds the squares of the men that have been crowned, and may go on as kings.
    new_kings: Bits<V, N>,
}

impl<V: Lanes, const N: usize> Arrival<V, N> {
    /// Lands the jumps of `chain`, which is as it was queued.
    #[inline(always)]
    fn new(
        plan: &Plan<'_, V, N>,
        piece: &PiecePlan<'_, V, N>,
        mut chain: Chain<V, N>,
        landings: Bits<V, N>,
    ) -> Self {
        let table = plan.table;
        let victim = chain.open & chain.foe;
        chain.foe ^= victim;
        chain.tag = add_victim(plan, chain.tag, victim & chain.kings);
        let mut surroundings = Surroundings {
            at: landings,
            // Only a turn straight back could meet the piece just jumped, so leaving it for one
            // jump forbids that.
            open: if plan.can_turn_back {
                chain.open
            } else {
                chain.open ^ victim
            },
            prey: piece.table.prey(chain.foe, chain.kings),
        };
        if table.removal == Removal::AfterMove {
            chain.open ^= victim;
        }
        let mut new_kings = Bits::none();
        if piece.kind == Kind::Man && table.timing != Timing::AtRest {
            let in_zone = landings & plan.zone;
            let flag = if piece.table.lands_far {
                tag::UNSURE
            } else {
                tag::CROWNED
            };
            chain.tag = chain.tag.or(V::splat(flag).provided(in_zone.any()));
            if table.timing != Timing::Deferred {
                surroundings.at = landings.unless(in_zone.any());
            }
            if table.timing == Timing::Immediate && !piece.table.lands_far {
                new_kings = in_zone;
            }
        }
        Self {
            chain,
            surroundings,
            new_kings,
        }
    }

    /// Queues the jumps of the new kings, and ends the captures that may end. `victims` are those
    /// that the piece can go on to.
    #[inline(always)]
    fn end(
        self,
        plan: &Plan<'_, V, N>,
        mut stops: Bits<V, N>,
        mut victims: Bits<V, N>,
        [_, by_kings]: &mut [Pending<N>; 2],
        ends: &mut Ends<N>,
    ) {
        let Self {
            chain,
            surroundings,
            new_kings,
        } = self;
        if plan.table.timing == Timing::Immediate && new_kings.nonzero() != 0 {
            let prey = plan.king.table.prey(chain.foe, chain.kings);
            victims |= by_kings.jump_on(
                &plan.king,
                Surroundings {
                    at: new_kings,
                    prey,
                    ..surroundings
                },
                chain,
            );
        }
        if plan.table.must_continue {
            stops = stops.unless(victims.any());
        }
        ends.queue
            .push(stops.nonzero(), [stops, chain.open, chain.foe], [chain.tag]);
    }
}

/// Adds one jump and its weight to `tag`. `king` is the victim, in the lanes where that is a king.
#[inline(always)]
fn add_victim<V: Lanes, const N: usize>(plan: &Plan<'_, V, N>, tag: V, king: Bits<V, N>) -> V {
    let ranking = &plan.side.ranking;
    let [man_weight, king_weight, ..] = ranking.victim;
    let (for_man, for_king) = (
        man_weight << tag::RANK_SHIFT,
        king_weight << tag::RANK_SHIFT,
    );
    let mut tag = tag.add(V::splat(for_man + tag::ONE_JUMP));
    if ranking.tells_victims_apart() {
        // A king may be worth less than a man; the sum still comes out right.
        tag = tag.add(V::splat(for_king.wrapping_sub(for_man)).provided(king.any()));
        if ranking.after_order.is_some() {
            tag = tag.or(V::splat(tag::UNSURE).provided(king.any()));
        }
    }
    tag
}
