//! Finds the jumps that the tracks offer, and applies the rules on the shape of a capture.

use super::{
    Generator, State, Storage,
    captures::{Chain, Jump, Link, Way},
};
use crate::{
    rules::Kind,
    table::{Bitboard, CaptureTrack, PieceTracks, Strike, Tracks},
};

impl<const N: usize, S: Storage> Generator<N, S> {
    /// Does as `jumpers` does, for rules that have tracks.
    #[inline(never)]
    pub(super) fn jumpers_on(&self, tracks: &Tracks<N>, state: &State<N, S>) -> Bitboard<N> {
        let empty = self.empty(state);
        let movers = self.movers(state).only_if(!state.must_place(tracks));
        let mut jumpers = Bitboard::none();
        for kind in Kind::BOTH {
            let piece = tracks.piece(state.side, kind);
            let prey = self
                .side(state.side)
                .piece(kind)
                .prey(state.foe, state.kings);
            for from in state.of_kind(movers, kind).bits() {
                for track in &piece.from(from).captures {
                    if jump_along(piece, track, prey, empty).is_some() {
                        jumpers |= Bitboard::bit(from);
                        break;
                    }
                }
            }
        }
        jumpers
    }
}

/// Gives `visit` each jump over `prey` that may follow `chain`, while it returns true.
#[inline(always)]
pub(super) fn for_each_jump<'a, const N: usize, S: Storage>(
    tracks: &Tracks<N>,
    piece: &'a PieceTracks<N>,
    chain: &Chain<'_, N, S>,
    prey: Bitboard<N>,
    mut visit: impl FnMut(Jump<'a, N>) -> bool,
) {
    let visited = if tracks.may_revisit {
        Bitboard::none()
    } else {
        visited(chain)
    };
    for from in chain.at.bits() {
        let came_from = match chain.last_jump {
            Some(Link {
                way: Way::Track(last),
                ..
            }) => Some(last.square_before(from)),
            _ => None,
        };
        for track in &piece.from(from).captures {
            let Some(jump) = jump_along(piece, track, prey, chain.open) else {
                continue;
            };
            let may_turn = match came_from {
                None => true,
                _ if came_from == track.before => tracks.turns.straight_on,
                Some(square) if square == track.ahead[0] => tracks.turns.back,
                Some(_) => tracks.turns.aside,
            };
            if may_turn && !jump.landings.meets(visited) && !visit(jump) {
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

/// Gives the jump along `track`, if one of `prey` stands there to be taken.
#[inline(always)]
fn jump_along<'a, const N: usize>(
    piece: &PieceTracks<N>,
    track: &'a CaptureTrack,
    prey: Bitboard<N>,
    open: Bitboard<N>,
) -> Option<Jump<'a, N>> {
    let (victim, behind, further) = match track.strike {
        Strike::Short { victim, landing } => (victim, landing, &[][..]),
        Strike::Flying => match track.ahead[leading(&track.ahead, open).len()..] {
            [victim, behind, ref further @ ..] => (victim, behind, further),
            _ => return None,
        },
    };
    if !(prey.has(victim) & open.has(behind)) {
        return None;
    }
    let mut landings = Bitboard::bit(behind);
    if piece.lands_far {
        for &square in leading(further, open) {
            landings |= Bitboard::bit(square);
        }
    }
    Some(Jump {
        way: Way::Track(track),
        victim,
        line: leading(&track.line, prey),
        behind,
        landings,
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
