//! Finds the captures of many positions together: all first jumps, then all second jumps, and so
//! on.

use super::{
    lanes::{LaneSets, Lanes, Mask},
    queue::{Positions, Queue},
    tally::{Ends, tag},
};
use crate::{
    rules::{Kind, Landing, Removal, Reversal, Side, Timing},
    table::{Bits, PieceTable, Ranking, SideTable, Table},
};

/// Captures in progress. The sets are the fields of `Chain`.
type Chains<const N: usize> = Queue<N, 5, 1>;

/// A vector of captures in progress, all by the same kind of piece.
#[derive(Clone, Copy)]
struct Chain<V, const N: usize> {
    /// The squares on which the piece may be standing.
    at: Bits<V, N>,
    /// The squares that its next jump may cross.
    open: Bits<V, N>,
    /// The enemy pieces not yet jumped.
    foe: Bits<V, N>,
    kings: Bits<V, N>,
    last_victim: Bits<V, N>,
    tag: V,
}

impl<V: Lanes, const N: usize> Chain<V, N> {
    #[inline(always)]
    fn load(queue: &Chains<N>, row: usize) -> Self {
        let [at, open, foe, kings, last_victim] = queue.sets(row);
        Self {
            at,
            open,
            foe,
            kings,
            last_victim,
            tag: queue.tag(row),
        }
    }

    #[inline(always)]
    fn push(self, mask: Mask, queue: &mut Chains<N>) {
        queue.push(
            mask,
            [self.at, self.open, self.foe, self.kings, self.last_victim],
            [self.tag],
        );
    }

    #[inline(always)]
    fn flag(&mut self, mask: Mask, flag: u64) {
        self.tag = self.tag.or(V::splat(flag).keep(mask));
    }
}

pub(super) struct Waves<const N: usize> {
    /// By `Kind`.
    current: [Box<Chains<N>>; 2],
    next: [Box<Chains<N>>; 2],
}

impl<const N: usize> Waves<N> {
    pub fn new() -> Self {
        Self {
            current: [Queue::new(), Queue::new()],
            next: [Queue::new(), Queue::new()],
        }
    }

    /// Fills `ends` with every complete capture of `positions`. False if they do not fit.
    #[inline(always)]
    pub fn search<V: Lanes>(
        &mut self,
        table: &Table<N>,
        side: Side,
        positions: &Positions<N>,
        ends: &mut Ends<N>,
    ) -> bool {
        let side = table.side(side);
        ends.clear();
        self.find_jumpers::<V>(table, side, positions);
        // A king may have been a man earlier in the move.
        let may_fly = |kind| !side.piece(kind).jumps_short || !side.piece(Kind::Man).jumps_short;
        let mut jumps_made = 0;
        while self.current[0].len + self.current[1].len > 0 {
            // Two routes can make one move after two flying jumps, or three short ones.
            if jumps_made >= 3
                || jumps_made == 2
                    && Kind::BOTH
                        .iter()
                        .any(|&kind| self.current[kind as usize].len > 0 && may_fly(kind))
            {
                ends.expect_twins();
            }
            // Men go first, because one that is crowned may jump on in the kings' wave.
            for kind in Kind::BOTH {
                self.next[kind as usize].len = 0;
                if self.current[kind as usize].has_overflowed() {
                    return false;
                }
                self.wave::<V>(table, side, kind, jumps_made, ends);
            }
            std::mem::swap(&mut self.current, &mut self.next);
            jumps_made += 1;
        }
        !ends.queue.has_overflowed()
    }

    #[inline(always)]
    fn find_jumpers<V: Lanes>(
        &mut self,
        table: &Table<N>,
        side: &SideTable<N>,
        positions: &Positions<N>,
    ) {
        for kind in Kind::BOTH {
            let piece = side.piece(kind);
            let queue = &mut *self.current[kind as usize];
            queue.len = 0;
            for row in (0..positions.len).step_by(V::COUNT) {
                let [own, foe, kings] = positions.sets::<V>(row);
                let pieces = (own & if kind == Kind::King { kings } else { !kings })
                    .keep(V::first(positions.len - row));
                if pieces.nonzero() == 0 {
                    continue;
                }
                let empty = Bits::splat(table.playable) & !(own | foe);
                let tag = V::counting_from(
                    row as u64 | side.ranking.mover[kind as usize] << tag::RANK_SHIFT,
                );
                let mut jumpers = piece.jumpers(pieces, piece.prey(foe, kings), empty);
                while jumpers.nonzero() != 0 {
                    let at = jumpers.lowest();
                    Chain {
                        at,
                        open: empty | at,
                        foe,
                        kings,
                        last_victim: Bits::none(),
                        tag,
                    }
                    .push(at.nonzero(), queue);
                    jumpers ^= at;
                }
            }
        }
    }

    #[inline(always)]
    fn wave<V: Lanes>(
        &mut self,
        table: &Table<N>,
        side: &SideTable<N>,
        kind: Kind,
        jumps_made: u32,
        ends: &mut Ends<N>,
    ) {
        let piece = side.piece(kind);
        let len = self.current[kind as usize].len;
        let crowns_on_landing = kind == Kind::Man && table.timing != Timing::AtRest;
        for row in (0..len).step_by(V::COUNT) {
            let mut chain = Chain::<V, N>::load(&self.current[kind as usize], row);
            let mut live = V::first(len - row);
            let mut may_jump = live;
            if crowns_on_landing {
                let in_zone = (chain.at & Bits::splat(side.zone)).nonzero() & live;
                chain.flag(
                    in_zone,
                    if piece.lands_far {
                        tag::UNSURE
                    } else {
                        tag::CROWNED
                    },
                );
                if table.timing == Timing::Immediate && in_zone != 0 {
                    chain.push(in_zone, &mut self.current[Kind::King as usize]);
                    live &= !in_zone;
                }
                if table.timing != Timing::Deferred {
                    may_jump &= !in_zone;
                }
            }
            let goes_on = jump_on(
                table,
                &side.ranking,
                piece,
                chain,
                may_jump,
                &mut self.next[kind as usize],
            );
            if jumps_made > 0 {
                let stops = if table.must_continue {
                    live & !goes_on
                } else {
                    live
                };
                ends.queue.push(
                    stops,
                    [stopping_squares(piece, chain), chain.open, chain.foe],
                    [chain.tag],
                );
            }
        }
    }
}

/// Queues every jump of the lanes in `live`, and gives the lanes that had one.
#[inline(always)]
fn jump_on<V: Lanes, const N: usize>(
    table: &Table<N>,
    ranking: &Ranking,
    piece: &PieceTable<N>,
    chain: Chain<V, N>,
    live: Mask,
    next: &mut Chains<N>,
) -> Mask {
    let prey = piece.prey(chain.foe, chain.kings).keep(live);
    let [man, king] = ranking.victim;
    let tag = chain.tag.add(V::splat(man << tag::RANK_SHIFT));
    // A king may be worth less than a man; the sum still comes out right.
    let king_bonus = (king << tag::RANK_SHIFT).wrapping_sub(man << tag::RANK_SHIFT);
    let mut goes_on = 0;
    for ray in &piece.captures {
        let mut victims = ray.victims(chain.at, ray.exposed(prey, chain.open), chain.open);
        goes_on |= victims.nonzero();
        loop {
            let victim = if piece.lands_far {
                victims.lowest()
            } else {
                victims
            };
            let open = match (table.removal, table.reversal) {
                (Removal::AfterMove, _) => chain.open,
                (Removal::Immediate, Reversal::Forbidden) => chain.open | chain.last_victim,
                (Removal::Immediate, Reversal::Allowed) => chain.open | victim,
            };
            let at = piece.landings(ray, ray.ahead.step(victim), chain.open);
            let mut after = Chain {
                at,
                open,
                foe: chain.foe ^ victim,
                kings: chain.kings,
                last_victim: victim,
                tag,
            };
            let takes_king = (victim & chain.kings).nonzero();
            after.tag = tag.add(V::splat(king_bonus).keep(takes_king));
            if ranking.after_order.is_some() {
                after.flag(takes_king, tag::UNSURE);
            }
            after.push(victim.nonzero(), next);
            victims ^= victim;
            if !piece.lands_far || victims.nonzero() == 0 {
                break;
            }
        }
    }
    goes_on
}

#[inline(always)]
fn stopping_squares<V: Lanes, const N: usize>(
    piece: &PieceTable<N>,
    chain: Chain<V, N>,
) -> Bits<V, N> {
    let held_back = match piece.landing {
        Landing::Anywhere | Landing::Behind => return chain.at,
        Landing::BehindLast => Mask::MAX,
        Landing::BehindLastKing => (chain.last_victim & chain.kings).nonzero(),
    };
    // A landing square is a far one if it is a step on from another, the way that the jump went.
    let mut far = Bits::none();
    for ray in &piece.captures {
        let went_this_way = (ray.ahead.step(chain.last_victim) & chain.at).nonzero();
        far |= ray.ahead.step(chain.at).keep(went_this_way);
    }
    chain.at & !far.keep(held_back)
}
