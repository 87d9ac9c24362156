//! Defines how a batch is set up.

use super::Opponent;

/// These options say how a [`Batch`](super::Batch) plays its games.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The batch has this many games. The default is 1.
    pub size: usize,
    /// A game that is not over after this many plies is cut short. The default is 1,000.
    pub max_plies: usize,
    /// With this, which is the default, a game that ends starts again in the same step. Without it,
    /// the game stays as it ended, and its actions are ignored.
    pub restarts: bool,
    /// A step uses at most this many threads, and gives each 512 games or more unless there is an
    /// opponent. The default is 1.
    pub threads: usize,
    /// The seed decides what [`sample`](super::Batch::sample) and the opponent choose.
    pub seed: u64,
    /// With this, each observation ends in four more planes, each filled with one number: how often
    /// the position has stood before, the plies since a capture or a crowning, the plies by kings
    /// alone, and the plies for which the oldest `ending` has stood. A count that no rule reads is 0,
    /// and none goes past 255.
    pub draw_counts: bool,
    /// An opponent plays one side of every game, and replies within the agent's step.
    pub opponent: Option<Opponent>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            size: 1,
            max_plies: 1000,
            restarts: true,
            threads: 1,
            seed: 0,
            draw_counts: false,
            opponent: None,
        }
    }
}
