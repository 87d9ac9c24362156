//! Goes over a game, and weighs each move against the best.

use super::{AnalysedMove, Mark, Options};
use crate::{
    Game, Move, Progress,
    diagnostics::Result,
    engine::{self, Engine, Limits, MAX_DEPTH, SearchResult, Signals},
};

/// A search of this many positions takes about a tenth of a second.
const USUAL_NODES: u64 = 300_000;
/// The best line is cut to this length.
const PLIES_SHOWN: usize = 8;

/// Weighs the moves of `game`, as far as it is not won. Each is a step of `progress`.
///
/// It works back from the last, so that each search finds what the later ones have seen.
pub(super) fn weigh_moves(
    game: &Game,
    options: &Options,
    progress: &Progress,
) -> Result<Vec<AnalysedMove>> {
    let mut engine = Engine::with_evaluation(
        game.variant(),
        engine::Options::default().with_threads(options.threads.unwrap_or(1)),
        &options.evaluation,
    )?
    .with_tablebases(&options.tablebases)?;
    let limits = limits(options);
    let mut game = game.clone();
    let mut moves = Vec::new();
    while let Some(&played) = game.moves().last() {
        game.undo();
        if game.position().result().is_some() {
            moves.clear();
        } else {
            let [played, best] = search(&mut engine, &game, played, limits, &progress.for_part())?;
            let mut best_line = best.routes()?;
            best_line.truncate(PLIES_SHOWN);
            moves.push(AnalysedMove {
                index: game.moves().len(),
                numbered_from: game.start(),
                plies: game.moves().len(),
                side: game.position().side_to_move(),
                played: played.routes()?.swap_remove(0),
                own_score: played.score,
                depth: played.depth,
                best_line,
                own_best_score: best.score,
            });
        }
        progress.unless_cancelled()?;
        progress.advance(1);
    }
    moves.reverse();
    Ok(moves)
}

fn limits(options: &Options) -> Limits {
    let limits = Limits::depth(options.depth.unwrap_or(MAX_DEPTH));
    let limits = match (options.depth, options.time) {
        (_, Some(time)) => limits.with_move_time(time),
        (Some(_), None) => limits,
        (None, None) => limits.with_nodes(USUAL_NODES),
    };
    Limits {
        forgives_repeats: true,
        ..limits.for_analysis()
    }
}

/// Searches `mv` and the best move, which is `mv` unless another scores more.
fn search(
    engine: &mut Engine,
    game: &Game,
    mv: Move,
    limits: Limits,
    progress: &Progress,
) -> Result<[SearchResult; 2]> {
    let signals = Signals::of(progress);
    let mut search = |only: Option<Move>| {
        let is_wanted = |it: &Move| only.is_none_or(|only| only == *it);
        engine.search_among(game, &is_wanted, limits, &signals, |_| {})
    };
    let mut best = search(None)?;
    let played = if best.line[0] == mv {
        best.clone()
    } else {
        search(Some(mv))?
    };
    // A search of one move goes deeper, so the best must pass the same test.
    if Mark::between(best.score, played.score).is_some() {
        best = search(Some(best.line[0]))?;
    }
    if played.score >= best.score {
        best = played.clone();
    }
    Ok([played, best])
}
