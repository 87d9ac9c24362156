//! Plays games between players: the engine against itself, matches and tournaments.
//!
//! Each game depends only on the seed and its own number, so the results are the same on any
//! number of threads. Games run on rayon's current thread pool.
//!
//! ```
//! use draughtsman::arena::{Match, MatchOptions, Openings, PlayerText};
//! use draughtsman::{Game, Progress, Variant};
//!
//! let variant = Variant::bundled("english")?;
//! let engine = "depth=2".parse::<PlayerText>().unwrap().entrant(&variant)?;
//! let random = "random".parse::<PlayerText>().unwrap().entrant(&variant)?;
//! let mut options = MatchOptions::default();
//! options.games = Some(4);
//!
//! let openings = Openings::random(Game::new(variant.start()));
//! let mut contest = Match::new([&*engine, &*random], openings, options);
//! contest.play(&Progress::new(), |_game| Ok(()))?;
//! assert_eq!(contest.standing().wins, 4);
//! # Ok::<(), draughtsman::Error>(())
//! ```

mod clock;
mod distinct;
mod estimate;
mod foul;
mod match_game;
mod match_options;
mod matches;
mod opening_book;
mod opening_file;
mod openings;
mod pairing;
mod pairs;
mod player;
mod player_text;
mod ratings;
mod runner;
mod self_play;
mod self_play_game;
mod sprt;
mod standing;
mod summary;
mod tournament;
mod warnings;

pub use clock::{Clock, TimeControl};
pub use estimate::Estimate;
pub use foul::{Foul, IllegalMove, PlayerError};
pub use match_game::MatchGame;
pub(crate) use match_game::letter;
pub use match_options::MatchOptions;
pub use matches::Match;
pub(crate) use opening_book::{OpeningBook, random_for, random_move};
pub(crate) use opening_file::fen_on;
pub use openings::Openings;
pub(crate) use pairing::Pairing;
pub use player::{EnginePlayer, Entrant, Player, RandomPlayer};
pub use player_text::{OutsideEngine, PlayerText, Protocol};
pub use ratings::Rating;
pub use runner::GameEnd;
pub(crate) use runner::{play_all, play_out};
pub(crate) use self_play::play_itself;
pub use self_play::{SelfPlay, SelfPlayOptions};
pub use self_play_game::SelfPlayGame;
pub use sprt::{Hypothesis, Sprt};
pub use standing::{Forfeit, Standing};
pub use summary::Summary;
pub use tournament::Tournament;

/// This much memory is enough for the short searches of openings and self-play.
pub(crate) const ENGINE_MEMORY: usize = 1 << 20;
pub(crate) const USUAL_GAMES: u64 = 200;
pub(crate) const USUAL_MAX_PLIES: usize = 400;
pub(crate) const USUAL_SEED: u64 = 1;

const USUAL_OPENING_PLIES: usize = 6;
