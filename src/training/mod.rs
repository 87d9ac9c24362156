//! Teaches the engine a variant, from its own games.
//!
//! A training goes in rounds. In each, the best weights so far play against themselves, a network is fitted
//! to the games, and a match says whether it is the new best.
//!
//! ```
//! use draughtsman::engine::Evaluation;
//! use draughtsman::training::{Options, Training, TrainingGames};
//! use draughtsman::{Progress, Variant};
//!
//! let rules = "variant \"Small\"; extends english; board 4 x 4 checkered; setup rows 1";
//! let variant = Variant::from_text(rules)?;
//! let mut options = Options::default();
//! options.games = Some(20);
//!
//! let progress = Progress::new();
//! let mut training = Training::new(&variant, options, TrainingGames::default())?;
//! while training.has_rounds_left(&progress) {
//!     training.play_round(&progress)?;
//! }
//! let trained = training.finish(&progress)?;
//! let for_an_engine = Evaluation::Trained(trained.weights);
//! # Ok::<(), draughtsman::Error>(())
//! ```

mod borrow;
#[cfg(test)]
mod checks;
mod descent;
mod fit;
mod games;
mod generation;
mod gradient;
mod lanes;
mod rounds;
mod samples;
mod scale;
mod start;
mod trial;

use std::time::Duration;

pub use borrow::borrow_weights;
pub use fit::{fit, refit};
pub use games::TrainingGames;
pub use generation::generate;
pub use rounds::{Origin, Round, Trained, Training};

use crate::{
    Variant,
    arena::USUAL_SEED,
    engine::{Evaluation, Weights},
    tablebase::Tablebases,
};

/// No training plays more games than this.
pub const MAX_GAMES: u64 = 1_000_000_000;
const USUAL_TIME: Duration = Duration::from_secs(600);

/// These options say how long a training goes on, and what it has to beat.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Its rounds take this long. With none they take ten minutes, unless there is a number of
    /// games.
    pub time: Option<Duration>,
    /// The training plays this many games. With the same seed and no time, they give the same
    /// weights.
    pub games: Option<u64>,
    /// Plays the first games, and is what new weights must beat.
    pub evaluation: Evaluation,
    /// Decides the games and the order of the fit. The default is 1.
    pub seed: u64,
    /// Each move of a game is searched for about this many nodes. With none, the number grows as the weights learn.
    pub nodes: Option<u64>,
    /// The games use the files that this has for their rules, and so teach the true value of those endings.
    pub tablebases: Tablebases,
    /// The fits go on from this network until some weights have won, where they would start from nothing. It must be
    /// for the rules that are trained: see [`borrow_weights`].
    pub start: Option<Weights>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            time: None,
            games: None,
            evaluation: Evaluation::BuiltIn,
            seed: USUAL_SEED,
            nodes: None,
            tablebases: Tablebases::default(),
            start: None,
        }
    }
}

impl Options {
    fn time_limit(&self) -> Duration {
        match (self.time, self.games) {
            (Some(time), _) => time,
            (None, Some(_)) => Duration::MAX,
            (None, None) => USUAL_TIME,
        }
    }

    /// Gives the nodes for a move of `weights`. Many quick games teach a young network the most, and better ones an old.
    fn nodes_per_move(&self, variant: &Variant, weights: Option<&Weights>) -> u64 {
        let usual = match weights.map_or(0, Weights::games) {
            // With named kinds, weights from the quickest games win only while their search is as shallow.
            _ if !variant.rules_of_play().kinds.named().is_empty() => 700,
            ..50_000 => 150,
            50_000..250_000 => 300,
            _ => 700,
        };
        self.nodes.unwrap_or(usual)
    }

    fn most_games(&self) -> u64 {
        self.games.map_or(MAX_GAMES, |games| games.min(MAX_GAMES))
    }
}
