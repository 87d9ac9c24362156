//! Counts the moves of rules that have tracks, without listing them.
//!
//! It follows only short captures that no priority ranks and no crowning changes, and so needs
//! little of what the search keeps. For any others it gives no answer, and the moves are listed.

use super::{Generator, RawMove, State, Storage};
use crate::{
    rules::{Kind, Removal, Timing},
    table::{Bitboard, CaptureTrack, CaptureTracks, Tracks},
};

/// Past this many jumps, sorting finds the repeated moves sooner.
const MOST_JUMPS: u32 = 1 << 10;

impl<const N: usize, S: Storage> Generator<N, S> {
    /// Counts the legal moves, unless they have to be listed. `spare` is room to work in.
    #[inline(never)]
    pub(super) fn count_on(
        &self,
        tracks: &Tracks<N>,
        state: &State<N, S>,
        spare: &mut Vec<RawMove<N, S>>,
    ) -> Option<u32> {
        tracks.instructions.with_popcount(
            #[inline(always)]
            || {
                let mut captures = 0;
                for kind in Kind::BOTH {
                    let pieces = self.captors(tracks, state, kind);
                    if !pieces.is_empty() {
                        captures += self.count_captures(tracks, state, pieces, kind, spare)?;
                    }
                }
                Some(match captures {
                    1.. if self.must_capture => captures,
                    _ => captures + self.count_quiet_moves_inline(tracks, state),
                })
            },
        )
    }

    #[inline(always)]
    fn count_captures(
        &self,
        tracks: &Tracks<N>,
        state: &State<N, S>,
        pieces: Bitboard<N>,
        kind: Kind,
        spare: &mut Vec<RawMove<N, S>>,
    ) -> Option<u32> {
        let (captures, side) = (tracks.captures(state.side, kind), self.side(state.side));
        let may_crown_on_the_way = kind == Kind::Man
            && tracks.turns.allow_any()
            && !matches!(self.timing, Timing::AtRest | Timing::Never);
        if S::HAS_STACKS || captures.flies || may_crown_on_the_way || !side.ranking.is_level() {
            return (!self.jumpers_on(tracks, state).meets(pieces)).then_some(0);
        }
        let empty = self.empty(state);
        let mut tally = Tally {
            generator: self,
            tracks,
            captures,
            prey: self.prey(state, kind),
            moves: 0,
            jumps_left: MOST_JUMPS,
            chains: spare,
            seen: [0; 4],
        };
        for from in captures.candidates(pieces, empty).bits() {
            tally.start_from(from, empty);
        }
        (tally.jumps_left > 0).then_some(tally.moves)
    }
}

/// A tally counts the captures of one kind of piece.
struct Tally<'a, const N: usize, S: Storage> {
    generator: &'a Generator<N, S>,
    tracks: &'a Tracks<N>,
    captures: &'a CaptureTracks<N>,
    prey: Bitboard<N>,
    moves: u32,
    jumps_left: u32,
    /// Holds the moves of this piece that another route could repeat.
    chains: &'a mut Vec<RawMove<N, S>>,
    /// Has a bit for the hash of each of `chains`, so that they seldom need to be searched.
    seen: [u64; 4],
}

impl<const N: usize, S: Storage> Tally<'_, N, S> {
    #[inline(always)]
    fn start_from(&mut self, from: u8, empty: Bitboard<N>) {
        let captures = self.captures;
        self.chains.clear();
        self.seen = [0; 4];
        let free = empty | Bitboard::bit(from).only_if(self.tracks.may_revisit);
        for landing in (captures.at(from).landings & empty).bits() {
            for track in captures.between(from, landing) {
                if !self.prey.has(track.victim) {
                    continue;
                }
                // Most captures are one jump, which nothing follows and no other route repeats.
                let room = free | Bitboard::bit(track.victim);
                if track.line.is_empty() && !track.onward.meets(room) {
                    self.moves += 1;
                } else {
                    self.jump(track, Bitboard::none(), free);
                }
            }
        }
    }

    /// Makes the jump along `track`, and all that can follow. `free` holds the squares that the
    /// piece may land on.
    fn jump(&mut self, track: &CaptureTrack<N>, mut taken: Bitboard<N>, mut free: Bitboard<N>) {
        let Some(jumps_left) = self.jumps_left.checked_sub(1) else {
            return;
        };
        self.jumps_left = jumps_left;
        let (captures, at) = (self.captures, track.landing);
        let mut victims = Bitboard::bit(track.victim);
        for &next in &track.line {
            if !(self.prey & !taken).has(next) {
                break;
            }
            victims |= Bitboard::bit(next);
        }
        taken |= victims;
        free |= victims.only_if(self.generator.removal == Removal::Immediate);
        free &= !Bitboard::bit(at).only_if(!self.tracks.may_revisit);

        let turns = self.tracks.turns;
        let may_follow = |next: &CaptureTrack<N>| next.may_follow(track.square_before(at), turns);
        let (prey, mut goes_on) = (self.prey & !taken, false);
        for landing in (track.onward & free).bits() {
            for next in captures.between(at, landing) {
                if prey.has(next.victim) && (!captures.has_twins || may_follow(next)) {
                    goes_on = true;
                    self.jump(next, taken, free);
                }
            }
        }
        if !(goes_on && self.generator.must_continue) {
            self.add(at, taken);
        }
    }

    #[inline(always)]
    fn add(&mut self, to: u8, taken: Bitboard<N>) {
        let hash = taken.mix(to.into());
        let (word, bit) = (&mut self.seen[(hash >> 62) as usize], 1 << (hash % 64));
        let mv = RawMove {
            taken,
            ..RawMove::quiet(to, to, false)
        };
        if *word & bit != 0 && self.chains.contains(&mv) {
            return;
        }
        *word |= bit;
        self.chains.push(mv);
        self.moves += 1;
    }
}
