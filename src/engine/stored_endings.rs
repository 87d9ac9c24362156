//! Narrows the engine's choice by the tablebases on disk, where they have the position.
//!
//! The files say which moves keep the result and make progress. The search then chooses among those, and may
//! find out how long a win takes.

use super::score::TABLEBASE_WIN;
use crate::{
    Game, Move,
    diagnostics::Result,
    engine::MAN,
    movegen::{RawMove, Storage},
    tablebase::{Probe, RankedMove, Reader, Wdl},
};

/// Scores a win that the counts may cut short. It claims no win, and yet a move that gives it up is an error.
pub(super) const UNSURE_WIN: i32 = 10 * MAN;

/// Gives the score of a result that the files prove at `ply`.
#[inline(always)]
pub(super) fn score_of(result: Wdl, ply: usize) -> i32 {
    (result as i32 - Wdl::Draw as i32) * (TABLEBASE_WIN - ply as i32)
}

/// Keeps only the best of `moves` and gives their score, if the files have the position of `game`.
pub(super) fn keep_best<const N: usize, S: Storage>(
    files: &Reader<N, S>,
    game: &Game,
    moves: &mut Vec<RawMove<N, S>>,
) -> Result<Option<i32>> {
    if const { !Reader::<N, S>::CAN_EXIST } {
        return Ok(None);
    }
    let ranked = files.rank(&mut game.referee(), moves)?.unwrap_or_default();
    let Some(best) = ranked.iter().max_by_key(|it| it.merit()) else {
        return Ok(None);
    };
    let is_as_good = |it: &&RankedMove<N, S>| it.merit() == best.merit();
    *moves = ranked.iter().filter(is_as_good).map(|it| it.mv).collect();
    Ok(Some(match best.probe.result() {
        Some(result) => score_of(result, 0),
        None => score_of(best.probe.without_counts(), 0).signum() * UNSURE_WIN,
    }))
}

/// Ends `line`, which goes on from `game`, before the first move that changes the result of the one before it.
pub(super) fn cut_at_first_error<const N: usize, S: Storage>(
    files: &Reader<N, S>,
    game: &Game,
    line: &mut Vec<Move>,
) {
    if const { !Reader::<N, S>::CAN_EXIST } {
        return;
    }
    let (mut referee, mut position) = (game.referee(), game.position().clone());
    let mut for_mover = Vec::new();
    for (ply, mv) in line.iter().enumerate() {
        position.state = position.state_after(mv);
        referee.push(&mv.narrow(), &position.state.narrow());
        let result = files
            .probe_any(&referee)
            .ok()
            .flatten()
            .map(Probe::without_counts);
        for_mover.push(result.map(|it| score_of(it, 0) * if ply % 2 == 0 { -1 } else { 1 }));
    }
    line.truncate(
        for_mover
            .iter()
            .take_while(|&it| *it == for_mover[0])
            .count(),
    );
}
