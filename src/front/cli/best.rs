//! `best`: the engine's move, score and line.

use std::{path::PathBuf, time::Duration};

use clap::Args;

use super::{
    console::{Console, Status},
    line::numbered_line,
    options::{WeightsOption, duration, search_depth},
    progress_bar::with_progress,
    start::Start,
};
use crate::{
    Game, Variant,
    engine::{Evaluation, Limits, MAX_DEPTH, Options},
    service::reply,
    text::grouped,
};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(Args)]
#[command(after_help = "With `--fen -`, each line of standard input is a FEN.")]
pub(super) struct Best {
    /// A bundled name, or the path of a .rules file
    variant: PathBuf,
    #[command(flatten)]
    start: Start,
    /// Search this many plies deep
    #[arg(long, value_name = "PLIES")]
    #[arg(value_parser = search_depth())]
    depth: Option<u32>,
    /// Search for this long, such as 2 or 200ms [default: 1 second, unless --depth is given]
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    time: Option<Duration>,
    #[command(flatten)]
    weights: WeightsOption,
    /// Decides between moves that score the same
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

impl Best {
    pub fn run(self, console: &mut Console) -> Status {
        let variant = Variant::find(&self.variant)?;
        let evaluation = self.weights.evaluation(&variant)?;
        self.start
            .for_each_game(&variant, console, self.json, |console, game| {
                self.answer(console, game, &evaluation)
            })
    }

    fn answer(&self, console: &mut Console, game: &Game, evaluation: &Evaluation) -> Status {
        let mut limits = Limits::depth(self.depth.unwrap_or(MAX_DEPTH)).for_analysis();
        let time = self.time.or(self.depth.is_none().then_some(DEFAULT_TIME));
        if let Some(time) = time {
            limits = limits.with_move_time(time);
        }
        let found = with_progress("searching", |progress| {
            let mut engine =
                evaluation.engine(game.variant(), Options::default().with_seed(self.seed))?;
            engine.search_with(game, limits, progress, |_| {})
        })?;
        if self.json {
            return console.json(&reply::Best::new(&found)?);
        }
        let line = found.line()?;
        writeln!(console, "move   {}", console.bold(&line[0]))?;
        writeln!(
            console,
            "score  {} ({})",
            found.score,
            game.position().side_to_move()
        )?;
        writeln!(
            console,
            "depth  {}, {} nodes",
            found.depth,
            grouped(found.nodes)
        )?;
        writeln!(console, "line   {}", numbered_line(game.position(), &line))
    }
}
