//! Teaches the engine a variant, from its own games.
//!
//! A training goes in rounds. Each fits weights to all the games so far, and then plays the fitted
//! weights against the best. Those games both test the fit and feed the next.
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

mod fit;
mod games;
mod generation;
mod quick_match;
mod rounds;
mod samples;

use std::time::Duration;

pub use fit::fit;
pub use games::TrainingGames;
pub use generation::generate;
pub use rounds::{Origin, Round, Trained, Training};

use crate::{arena::USUAL_SEED, engine::Evaluation};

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
}

impl Default for Options {
    fn default() -> Self {
        Self {
            time: None,
            games: None,
            evaluation: Evaluation::BuiltIn,
            seed: USUAL_SEED,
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

    fn most_games(&self) -> u64 {
        self.games.map_or(MAX_GAMES, |games| games.min(MAX_GAMES))
    }
}
