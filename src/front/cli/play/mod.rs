//! The `play` command plays a game in the terminal.

mod player;
mod resume;
mod score_sheet;
mod session;
mod turn;

use std::{path::PathBuf, time::Duration};

use clap::{Args, ValueEnum, value_parser};
use player::Player;
use resume::{Resumed, resume};
use score_sheet::ScoreSheet;
use session::Session;

use super::{
    console::{Console, Status},
    options::{SearchThreads, TablebasesOption, WeightsOption, duration, search_depth},
    start::Start,
};
use crate::{
    Side,
    diagnostics::{Code, Diagnostic},
    engine::Level,
    front::input,
    pdn::{Record, Writer},
    rules::Verdict,
};

#[derive(Args)]
pub(super) struct Play {
    /// A bundled name, or the path of a .rules file
    #[arg(required_unless_present = "resume")]
    variant: Option<PathBuf>,
    /// Who plays White [default: you move first, against the engine]
    #[arg(long, value_name = "PLAYER")]
    white: Option<Player>,
    /// Who plays Black
    #[arg(long, value_name = "PLAYER")]
    black: Option<Player>,
    /// The engine's strength, from 1 to 6
    #[arg(long, value_name = "N", default_value_t = 5)]
    #[arg(value_parser = value_parser!(u8).range(1..=i64::from(Level::STRONGEST)))]
    level: u8,
    /// The engine's depth, in place of the level's
    #[arg(long, value_name = "PLIES")]
    #[arg(value_parser = search_depth())]
    depth: Option<u32>,
    /// The engine's longest time for a move, such as 2 or 200ms
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = duration)]
    time: Duration,
    #[command(flatten)]
    weights: WeightsOption,
    #[command(flatten)]
    tablebases: TablebasesOption,
    #[command(flatten)]
    threads: SearchThreads,
    /// Makes the engine's and the random player's choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    start: Start,
    /// Keep the game in this PDN file, after any games already there
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with the last game of this PDN file, and keep saving it there
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "play"])]
    resume: Option<PathBuf>,
    /// Resume this game of the file, counted from 1
    #[arg(long, value_name = "N", requires = "resume")]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    game: Option<u64>,
}

impl Play {
    pub fn run(self, console: &mut Console) -> Status {
        let (game, players, mut sheet) = match &self.resume {
            Some(path) => {
                let variant = self.variant.as_deref().map(input::variant).transpose()?;
                let Resumed {
                    game,
                    record,
                    sheet,
                } = resume(console, path, self.game, variant)?;
                let players = self.players(game.position().side_to_move(), Some(&record));
                (game, players, sheet)
            }
            None => {
                if self.start.reads_input() {
                    let error = Diagnostic::error(
                        Code::BadFen,
                        "`play` reads its moves from standard input, and not its FEN",
                    );
                    return Err(error.help("give the FEN itself after `--fen`").into());
                }
                let game = self
                    .start
                    .game(&input::variant(&self.variant.clone().unwrap_or_default())?)?;
                let players = self.players(game.position().side_to_move(), None);
                let mut writer = Writer::new(
                    &game.start(),
                    game.variant().title(),
                    players.map(Player::name),
                );
                writer.set_tag(
                    "Date",
                    &jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string(),
                );
                (game, players, ScoreSheet::new(writer))
            }
        };
        let evaluation = self.weights.evaluation(game.variant())?;
        let tablebases = self.tablebases.open_for(game.variant())?;
        if let Some(path) = &self.save {
            sheet = sheet.moved_to(path);
        }
        // A file that cannot be written is refused before any move is made.
        sheet.save(console, &game, Verdict::Ongoing)?;
        Session::new(console, game, players, sheet, evaluation, tablebases, &self)?.run()
    }

    /// Gives each `Side` its player. One not named is as it was in the saved game, or else the
    /// engine against a person.
    fn players(&self, to_move: Side, saved: Option<&Record>) -> [Player; 2] {
        let [white, black] = [(self.white, "White"), (self.black, "Black")]
            .map(|(named, tag)| named.or_else(|| Player::from_str(saved?.tag(tag)?, true).ok()));
        let against = |player| {
            if player == Player::Human {
                Player::Engine
            } else {
                Player::Human
            }
        };
        match (white, black) {
            (Some(white), black) => [white, black.unwrap_or(against(white))],
            (None, Some(black)) => [against(black), black],
            (None, None) => Side::each(|side| {
                if side == to_move {
                    Player::Human
                } else {
                    Player::Engine
                }
            }),
        }
    }
}
