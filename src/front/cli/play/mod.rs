//! `play`: a game in the terminal.

mod prompt;
mod session;
mod turn;

use std::{path::PathBuf, time::Duration};

use clap::{Args, ValueEnum, value_parser};

use super::{
    console::{Console, Status},
    options::duration,
    start::Start,
};
use crate::{
    Side, Variant,
    analysis::search::{Level, MAX_DEPTH},
};
use session::Session;

#[derive(Args)]
pub(super) struct Play {
    /// A bundled name, or the path of a .rules file
    variant: PathBuf,
    /// Who plays White [default: you move first, against the engine]
    #[arg(long, value_name = "PLAYER")]
    white: Option<Player>,
    /// Who plays Black
    #[arg(long, value_name = "PLAYER")]
    black: Option<Player>,
    /// The engine's strength, from 1 to 6
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u8).range(1..=i64::from(Level::STRONGEST)))]
    level: u8,
    /// The engine's depth, in place of the level's
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// The engine's longest time for a move, such as 2 or 200ms
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = duration)]
    time: Duration,
    /// Makes the engine's and the random player's choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    start: Start,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Player {
    Human,
    Engine,
    Random,
}

impl Play {
    pub fn run(self, console: &mut Console) -> Status {
        let game = self.start.game(&Variant::find(&self.variant)?)?;
        Session::new(console, game, &self).run()
    }

    /// By `Side`. A side that is not named is the engine against a person, and else a person.
    fn players(&self, to_move: Side) -> [Player; 2] {
        let against = |player| if player == Player::Human { Player::Engine } else { Player::Human };
        match (self.white, self.black) {
            (Some(white), black) => [white, black.unwrap_or(against(white))],
            (None, Some(black)) => [against(black), black],
            (None, None) => Side::BOTH.map(|side| if side == to_move { Player::Human } else { Player::Engine }),
        }
    }
}
