//! Lists the simplest captures on tracks, several times as fast as the search does.
//!
//! It follows only short jumps that no priority ranks and no crowning lets go on, and so needs little
//! of what the search keeps for each. It leaves any others to the search, which defines them all.

use super::{Generator, RawMove, State, Storage, track_jumps::leading};
use crate::{
    rules::{Kind, Removal, Timing},
    table::{Bitboard, CaptureTracks, TrackSet, Tracks},
};

/// Past this many jumps, the search's sorting finds the repeated moves sooner.
const MOST_JUMPS: u32 = 1 << 10;
/// There is room for this many captures that wait to go on.
const MOST_WAITING: usize = 16;

/// A waiting capture stands on `at`, and can go on along each of `ways`.
#[derive(Clone, Copy, Default)]
struct Waiting<const N: usize> {
    /// A whole word leaves no padding, so an array of these is cleared at once.
    at: u64,
    ways: TrackSet,
    taken: Bitboard<N>,
    /// Holds the squares that the piece may land on.
    free: Bitboard<N>,
}

impl<const N: usize, S: Storage> Generator<N, S> {
    /// Replaces the contents of `moves` with the legal captures, and counts the jumps tried. It gives
    /// `None` if they have to be searched for.
    #[inline(always)]
    pub(super) fn list_short_captures(
        &self,
        tracks: &Tracks<N>,
        state: &State<N, S>,
        moves: &mut Vec<RawMove<N, S>>,
    ) -> Option<u32> {
        moves.clear();
        if const { S::HAS_STACKS } || !self.side(state.side).ranking.is_level() {
            return None;
        }
        let mut jumps = 0;
        for &kind in self.each_kind() {
            let pieces = self.captors(tracks, state, kind);
            if !pieces.is_empty() && !tracks.captures(state.side, kind).is_empty() {
                jumps += tracks.instructions.with_popcount(
                    #[inline(always)]
                    || self.add_short_captures(tracks, state, kind, moves),
                )?;
            }
        }
        Some(jumps)
    }

    /// Adds the captures of the mover's pieces of one kind.
    #[inline(always)]
    fn add_short_captures(
        &self,
        tracks: &Tracks<N>,
        state: &State<N, S>,
        kind: Kind,
        moves: &mut Vec<RawMove<N, S>>,
    ) -> Option<u32> {
        let captures = tracks.captures(state.side, kind);
        let may_crown_on_the_way = (kind == Kind::Man || S::HAS_KINDS)
            && tracks.turns.allow_any()
            && match self.timing {
                Timing::AtRest | Timing::Never => false,
                Timing::EndsMove => !S::HAS_KINDS,
                Timing::Immediate | Timing::Deferred => true,
            };
        if captures.flies || may_crown_on_the_way {
            return None;
        }
        let (prey, empty) = (self.prey(state, kind), self.empty(state));
        let jumpers = captures.short_jumpers(state.of_kind(state.own, kind), prey, empty);
        if jumpers.is_empty() {
            return Some(0);
        }
        let always_crowns =
            S::HAS_KINDS && self.side(state.side).piece(kind).is_crowned_by_capturing;
        let zone = self.zone(state.side, kind) | self.playable.only_if(always_crowns);
        let last_stops = self
            .zone(state.side, kind)
            .only_if(S::HAS_KINDS && self.timing == Timing::EndsMove);
        let opened = prey.only_if(self.removal == Removal::Immediate) & !self.survivors(state);
        let closed = self.playable.only_if(!tracks.may_revisit);
        let most_jumps = self.max_jumps.min(MOST_JUMPS);
        let mut waiting = [Waiting::default(); MOST_WAITING];
        let mut jumps = 0;
        for from in jumpers.bits() {
            waiting[0] = Waiting {
                at: from.into(),
                ways: captures.open_from(from, prey, empty),
                taken: Bitboard::none(),
                free: empty | Bitboard::bit(from) & !closed,
            };
            let (mut left, mut seen) = (1, 0_u64);
            while left > 0 {
                left -= 1;
                let before = waiting[left % MOST_WAITING];
                for index in before.ways.bits() {
                    let (to, victims, onward) =
                        jump(captures, before.at as u8, index, prey & !before.taken);
                    let taken = before.taken | victims;
                    let free = (before.free | victims & opened) & !(Bitboard::bit(to) & closed);
                    let ways = onward.only_if(!last_stops.has(to))
                        & captures.open_from(to, prey & !taken, free);
                    // Writing it whether or not it goes on saves a branch.
                    *waiting.get_mut(left)? = Waiting {
                        at: to.into(),
                        ways,
                        taken,
                        free,
                    };
                    left += usize::from(!ways.is_empty());
                    jumps += 1;

                    // The moves so far are searched for this one only if one has the same hash.
                    let hash = 1 << (taken.mix(to.into()) % 64);
                    let is_repeat = seen & hash != 0 && has_move(moves, from, to, taken);
                    if !is_repeat && (!self.must_continue || ways.is_empty()) {
                        seen |= hash;
                        moves.push(RawMove {
                            taken,
                            ..RawMove::quiet(from, to, zone.has(to))
                        });
                    }
                }
                if jumps > most_jumps {
                    return None;
                }
            }
        }
        Some(jumps)
    }
}

/// Gives where one short capture from `at` lands, what it takes of `prey`, and the tracks that the
/// rules on turning let follow it.
#[inline(always)]
fn jump<const N: usize>(
    captures: &CaptureTracks<N>,
    at: u8,
    index: u8,
    prey: Bitboard<N>,
) -> (u8, Bitboard<N>, TrackSet) {
    let track = captures.short(at, index);
    let mut victims = Bitboard::bit(track.victim);
    if captures.takes_lines {
        // How long a line is cannot be foreseen, so its start is taken with no branch.
        let second = Bitboard::bit(track.line_start[0]) & prey;
        let third = (Bitboard::bit(track.line_start[1]) & prey).only_if(!second.is_empty());
        victims |= second;
        if !third.is_empty() {
            victims |= leading(&track.line, prey).iter().copied().collect();
        }
    }
    (track.landing, victims, track.onward)
}

/// Says whether the last of `moves`, which are those from `from`, have this one.
#[inline(always)]
fn has_move<const N: usize, S: Storage>(
    moves: &[RawMove<N, S>],
    from: u8,
    to: u8,
    taken: Bitboard<N>,
) -> bool {
    for mv in moves.iter().rev() {
        if mv.from != from {
            break;
        }
        if mv.taken == taken && mv.to == to {
            return true;
        }
    }
    false
}
