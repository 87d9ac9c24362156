//! Finds the jumps that the tracks offer, and applies the rules on the shape of a capture.

use super::{
    Generator, State, Storage,
    captures::{Chain, Jump, Link, Way},
};
use crate::{
    rules::Kind,
    table::{Bitboard, CaptureTrack, CaptureTracks, Tracks},
};

impl<const N: usize, S: Storage> Generator<N, S> {
    /// Does as `jumpers` does, for rules that have tracks.
    #[inline(never)]
    pub(super) fn jumpers_on(&self, tracks: &Tracks<N>, state: &State<N, S>) -> Bitboard<N> {
        tracks.instructions.with_popcount(
            #[inline(always)]
            || self.find_jumpers(tracks, state),
        )
    }

    #[inline(always)]
    fn find_jumpers(&self, tracks: &Tracks<N>, state: &State<N, S>) -> Bitboard<N> {
        let empty = self.empty(state);
        let mut jumpers = Bitboard::none();
        for &kind in self.each_kind() {
            let pieces = self.captors(tracks, state, kind);
            let (captures, prey) = (tracks.captures(state.side, kind), self.prey(state, kind));
            if pieces.is_empty() || captures.is_empty() {
                continue;
            }
            jumpers |= captures.short_jumpers(pieces, prey, empty);
            for from in (pieces & !jumpers).only_if(captures.flies).bits() {
                let mut flights = captures.flights(from).iter();
                if flights.any(|track| flight_along(captures, track, prey, empty).is_some()) {
                    jumpers |= Bitboard::bit(from);
                }
            }
        }
        jumpers
    }

    /// Gives the mover's pieces of one kind, if they may capture now.
    #[inline(always)]
    pub(super) fn captors(
        &self,
        tracks: &Tracks<N>,
        state: &State<N, S>,
        kind: Kind,
    ) -> Bitboard<N> {
        state
            .of_kind(self.movers(state), kind)
            .only_if(!state.must_place(tracks))
    }
}

/// Gives `visit` each jump over `prey` that may follow `chain`, while it returns true.
#[inline(always)]
pub(super) fn for_each_jump<'a, const N: usize, S: Storage>(
    tracks: &Tracks<N>,
    captures: &'a CaptureTracks<N>,
    chain: &Chain<'_, N, S>,
    prey: Bitboard<N>,
    mut visit: impl FnMut(Jump<'a, N>) -> bool,
) {
    let free = match tracks.may_revisit {
        true => chain.open,
        false => chain.open & !visited(chain),
    };
    for from in chain.at.bits() {
        let may_take = |track: &CaptureTrack| match chain.last_jump {
            Some(Link {
                way: Way::Track(last),
                ..
            }) => track.may_follow(last.square_before(from), tracks.turns),
            _ => true,
        };
        for index in captures.open_from(from, prey, free).bits() {
            let track = captures.short(from, index);
            if may_take(track) && !visit(short_jump(track, prey)) {
                return;
            }
        }
        for track in captures.flights(from) {
            let flight = flight_along(captures, track, prey, chain.open);
            if flight.is_some_and(|jump| may_take(track) && !visit(jump)) {
                return;
            }
        }
    }
}

/// Gives the start of `chain`, and every square that it has landed on.
#[inline(always)]
fn visited<const N: usize, S: Storage>(mut chain: &Chain<'_, N, S>) -> Bitboard<N> {
    let mut squares = chain.at;
    while let Some(link) = &chain.last_jump {
        chain = link.before;
        squares |= chain.at;
    }
    squares
}

#[inline(always)]
fn short_jump<const N: usize>(track: &CaptureTrack, prey: Bitboard<N>) -> Jump<'_, N> {
    Jump {
        way: Way::Track(track),
        victim: track.victim,
        line: leading(&track.line, prey),
        behind: track.landing,
        landings: Bitboard::bit(track.landing),
    }
}

/// Gives the flying jump along `track`, if the first piece there is of `prey` and has room behind it.
fn flight_along<'a, const N: usize>(
    captures: &CaptureTracks<N>,
    track: &'a CaptureTrack,
    prey: Bitboard<N>,
    open: Bitboard<N>,
) -> Option<Jump<'a, N>> {
    let run_up = Some(leading(&track.ahead, open).len()).filter(|&it| it < captures.range)?;
    let (&victim, beyond) = track.ahead[run_up..].split_first()?;
    let room = leading(&beyond[..beyond.len().min(captures.range)], open);
    let &behind = room.first().filter(|_| prey.has(victim))?;
    let landings = if captures.lands_far { room } else { &room[..1] };
    Some(Jump {
        way: Way::Track(track),
        victim,
        line: &[],
        behind,
        landings: landings.iter().copied().collect(),
    })
}

/// Gives the first of `squares`, as far as they are all in `set`.
#[inline(always)]
pub(super) fn leading<const N: usize>(squares: &[u8], set: Bitboard<N>) -> &[u8] {
    let mut count = 0;
    while count < squares.len() && set.has(squares[count]) {
        count += 1;
    }
    &squares[..count]
}
