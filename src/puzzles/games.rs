//! Gives the games that puzzles are looked for in: recorded ones, or quick ones full of errors.

use super::solver::{HOLDS, has_capture};
use crate::{
    Game, Move, Progress, Variant,
    arena::{ENGINE_MEMORY, play_out, random_for, random_move},
    diagnostics::Result,
    engine::{self, Engine, Evaluation, Limits},
    pdn::{Record, Replay},
};

const RANDOM_PLIES: usize = 6;
const LONGEST_GAME: usize = 140;
/// After the opening, one move in this many is made at random.
const SLIP_RATE: u8 = 10;

/// A source game is a game to look through.
#[derive(Clone, Debug)]
pub struct SourceGame {
    pub(super) game: Game,
    pub(super) name: Option<String>,
}

impl SourceGame {
    /// Makes one of `game`. Its puzzles will have `name` as their source.
    pub fn new(game: Game, name: Option<String>) -> Self {
        Self { game, name }
    }

    /// Makes one of the legal moves of a record, named by its players, event and date.
    pub fn of_record(record: &Record, replay: &Replay) -> Option<Self> {
        let players = record.players(replay.first_side());
        let tags = ["Event", "Date"].map(|it| record.tag(it).map(str::to_owned));
        let parts = [players.or(Some(format!("game {}", record.number())))]
            .into_iter()
            .chain(tags);
        let name = Vec::from_iter(parts.flatten()).join(", ");
        Some(Self::new(replay.game()?.clone(), Some(name)))
    }

    /// Plays the game of this `number`. Its players look only a little ahead, so they walk into
    /// combinations as people do.
    pub(super) fn played(
        variant: &Variant,
        evaluation: &Evaluation,
        seed: u64,
        number: u64,
        progress: &Progress,
    ) -> Result<Self> {
        let mut random = random_for(seed, number);
        let options = engine::Options::default().with_endgame_tables(false);
        let options = options.with_memory(ENGINE_MEMORY).with_seed(random.u64(..));
        let mut engine = Engine::with_evaluation(variant, options, evaluation)?;
        let mut game = Game::new(variant.start());
        play_out(&mut game, LONGEST_GAME, progress, &mut |game| {
            let limits = Limits::depth(random.u32(1..=4));
            let best = engine.search_with(game, limits, progress, |_| {})?;
            let is_slip = game.moves().len() < RANDOM_PLIES || random.u8(..SLIP_RATE) == 0;
            // A side that is behind plays its best, which keeps the game open.
            Ok(Some(match is_slip && best.score.0 > -HOLDS {
                true => level_move(game, &mut random)?.unwrap_or(best.best_move()),
                false => best.best_move(),
            }))
        })?;
        Ok(Self::new(game, None))
    }
}

/// Chooses a move at random, unless it would leave a piece to be taken at once.
fn level_move(game: &Game, random: &mut fastrand::Rng) -> Result<Option<Move>> {
    let mv = random_move(game, random)?;
    Ok((!has_capture(&game.position().after(&mv))?).then_some(mv))
}
