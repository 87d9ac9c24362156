//! Draws the opening of each game.

use super::{ENGINE_MEMORY, Openings};
use crate::{
    Game, Move,
    diagnostics::{Code, Diagnostic, Result},
    engine::{Engine, Evaluation, Limits, Options},
    jobs::Progress,
};

/// A random opening is drawn again if it moves the score by more than this, in hundredths of a man.
const LARGEST_SHIFT: i32 = 60;
/// Past this score, one won game is as good as another.
const WON: i32 = 1_000;
const ATTEMPTS: usize = 20;
const SCORING_DEPTH: u32 = 4;

/// An opening book is a set of [`Openings`] made ready to draw from.
pub(crate) enum OpeningBook {
    /// Each opening is random moves that leave the game about as good for each side as its start
    /// is.
    Random {
        start: Box<Game>,
        plies: usize,
        /// Holds the start's score, for White.
        score: i32,
        evaluation: Evaluation,
    },
    /// These openings are taken in order, and then again. There is at least one.
    Listed(Vec<Game>),
}

impl OpeningBook {
    /// Makes a book. A short search with `evaluation` says how good a position is.
    pub fn new(openings: &Openings, evaluation: &Evaluation, progress: &Progress) -> Result<Self> {
        match openings {
            Openings::Random { start, plies } => {
                Self::random((**start).clone(), *plies, evaluation, progress)
            }
            Openings::Listed(games) if games.is_empty() => {
                Err(Diagnostic::error(Code::OutOfRange, "there are no openings").into())
            }
            Openings::Listed(games) => Ok(Self::Listed(games.clone())),
        }
    }

    fn random(
        start: Game,
        plies: usize,
        evaluation: &Evaluation,
        progress: &Progress,
    ) -> Result<Self> {
        let score = match plies {
            0 => None,
            _ => score_for_white(&start, &mut scorer(&start, evaluation)?, progress)?,
        };
        Ok(Self::Random {
            start: Box::new(start),
            plies: score.map_or(0, |_| plies),
            score: score.unwrap_or(0),
            evaluation: evaluation.clone(),
        })
    }

    /// Draws an opening, which depends on nothing but `seed` and `number`.
    pub(crate) fn draw(&self, seed: u64, number: u64, progress: &Progress) -> Result<Game> {
        match self {
            Self::Listed(games) => Ok(games[(number % games.len() as u64) as usize].clone()),
            Self::Random {
                start,
                plies,
                score,
                evaluation,
            } => opening_near(
                start,
                evaluation,
                *score,
                *plies,
                &mut random_for(seed, number),
                progress,
            ),
        }
    }
}

/// Gives the random numbers of one task, which depend on nothing but the seed and its number.
pub(crate) fn random_for(seed: u64, number: u64) -> fastrand::Rng {
    let stream = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ stream)
}

/// Chooses a legal move at random. The game must not be won.
pub(crate) fn random_move(game: &Game, random: &mut fastrand::Rng) -> Result<Move> {
    let moves = game.position().moves()?;
    Ok(moves[random.u32(..moves.len() as u32) as usize])
}

/// Draws a random opening that scores near `score`. If no attempt does, it tries a shorter one.
fn opening_near(
    start: &Game,
    evaluation: &Evaluation,
    score: i32,
    mut plies: usize,
    random: &mut fastrand::Rng,
    progress: &Progress,
) -> Result<Game> {
    if plies == 0 {
        return Ok(start.clone());
    }
    let mut scorer = scorer(start, evaluation)?;
    while plies > 0 {
        for _ in 0..ATTEMPTS {
            let mut game = start.clone();
            while game.moves().len() < start.moves().len() + plies && game.outcome().is_none() {
                game.push(random_move(&game, random)?);
            }
            let after = score_for_white(&game, &mut scorer, progress)?;
            if after.is_some_and(|after| (after - score).abs() <= LARGEST_SHIFT) {
                return Ok(game);
            }
        }
        plies /= 2;
    }
    Ok(start.clone())
}

fn scorer(game: &Game, evaluation: &Evaluation) -> Result<Engine> {
    Engine::with_evaluation(
        game.variant(),
        Options::default()
            .with_memory(ENGINE_MEMORY)
            .for_many_games(Limits::NONE),
        evaluation,
    )
}

/// Scores a game's position for White by a short search, unless the game is over.
fn score_for_white(game: &Game, scorer: &mut Engine, progress: &Progress) -> Result<Option<i32>> {
    if game.outcome().is_some() {
        return Ok(None);
    }
    let limits = Limits::depth(SCORING_DEPTH).for_analysis();
    let found = scorer.search_with(game, limits, progress, |_| {})?;
    progress.unless_cancelled()?;
    let score = found.score.for_white(game.position().side_to_move());
    Ok(Some(score.0.clamp(-WON, WON)))
}
