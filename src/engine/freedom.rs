//! Scores how freely a side can move, in rules that have tracks.

use super::piece_values::MAN;
use crate::{
    movegen::{Generator, State},
    rules::{Kind, Side},
    table::{Bitboard, Tracks},
};

/// Rewards a runner that is not shut in, and each of its first few steps.
const AT_LARGE: i32 = MAN / 2;
const RUNNERS_STEP: i32 = 10;
const RUNNERS_STEPS_COUNTED: u32 = 4;
/// Rewards each square that the runners could walk to.
const RUNNERS_ROOM: i32 = 4;
/// Rewards each square that the pieces of any other side can step to.
const STEP: i32 = 2;
/// Rewards each piece that can capture.
const THREAT: i32 = 12;

/// Scores the moves of `side`. If it `is_runner`, it cannot be taken, and loses by being shut in.
pub(super) fn score<const N: usize>(
    generator: &Generator<N>,
    tracks: &Tracks<N>,
    state: &State<N>,
    side: Side,
    is_runner: bool,
) -> i32 {
    let (own, empty) = (state.pieces(side), generator.empty(state));
    let jumpers = generator.jumpers(&if side == state.side {
        *state
    } else {
        state.turned()
    });
    let mut score = THREAT * jumpers.len() as i32;
    let mut reached = Bitboard::none();
    for from in own.bits() {
        let steps = tracks.moves(side, state.kind_at(from)).at(from).neighbours & empty;
        reached |= steps;
        if is_runner && (!steps.is_empty() || jumpers.has(from)) {
            score += AT_LARGE + RUNNERS_STEP * steps.len().min(RUNNERS_STEPS_COUNTED) as i32;
        }
    }
    if !is_runner {
        return score + STEP * reached.len() as i32;
    }
    let mut left = reached;
    while let Some(at) = left.bits().next() {
        let new = tracks.moves(side, Kind::Man).at(at).neighbours & empty & !reached;
        reached |= new;
        left ^= new | Bitboard::bit(at);
    }
    score + RUNNERS_ROOM * reached.len() as i32
}
