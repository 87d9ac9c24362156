//! Names who can take a side in a game in the terminal.

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Player {
    Human,
    Engine,
    Random,
}

impl Player {
    /// Names the player as it is shown, and as a saved game's tags have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Engine => "engine",
            Self::Random => "random",
        }
    }
}
