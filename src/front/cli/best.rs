//! The `best` command gives the engine's move, score and line.

use std::{path::PathBuf, time::Duration};

use clap::{Args, value_parser};

use super::{
    columns::table,
    console::{Console, Status},
    json,
    options::{SearchThreads, TablebasesOption, WeightsOption, duration, search_depth},
    progress_bar::with_progress,
    start::Start,
};
use crate::{
    Game,
    diagnostics::count,
    engine::{Engine, Evaluation, Limits, SearchResult},
    front::input,
    render::numbered_line,
    tablebase::Tablebases,
};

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
    /// Search for this long, such as 2 or 200ms [default: 1 second, unless --depth or --nodes is given]
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    time: Option<Duration>,
    /// Search this many positions, for each of --lines
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Give this many of the best moves, each with its score and line; they share the time
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000))]
    lines: Option<u16>,
    #[command(flatten)]
    weights: WeightsOption,
    #[command(flatten)]
    tablebases: TablebasesOption,
    #[command(flatten)]
    threads: SearchThreads,
    /// Decides between moves that score the same
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

impl Best {
    pub fn run(self, console: &mut Console) -> Status {
        let variant = input::variant(&self.variant)?;
        let evaluation = self.weights.evaluation(&variant)?;
        let tablebases = self.tablebases.open_for(&variant)?;
        self.start
            .for_each_game(&variant, console, self.json, |console, game| {
                self.answer(console, game, &evaluation, &tablebases)
            })
    }

    fn answer(
        &self,
        console: &mut Console,
        game: &Game,
        evaluation: &Evaluation,
        tablebases: &Tablebases,
    ) -> Status {
        let limits = Limits::for_best_move(self.depth, self.time, self.nodes);
        let lines = self.lines.map_or(1, usize::from);
        let all = with_progress("searching", |progress| {
            let mut engine = Engine::with_evaluation(
                game.variant(),
                self.threads.engine_options().with_seed(self.seed),
                evaluation,
            )?
            .with_tablebases(tablebases)?;
            engine.best_lines(game, lines, limits, progress)
        })?;
        if let Some(draw) = game.draw().filter(|_| !self.json) {
            let rule = draw.describe(game.variant().rules_of_play());
            writeln!(console, "The game is over, though play may go on. {rule}\n")?;
        }
        match (self.lines, self.json) {
            (None, true) => console.json(&json::Best::new(&all[0])?),
            (Some(_), true) => console.json(&json::BestLines::new(&all)?),
            (None, false) => write_best(console, game, &all[0]),
            (Some(_), false) => write_lines(console, game, &all),
        }
    }
}

fn write_lines(console: &mut Console, game: &Game, all: &[SearchResult]) -> Status {
    let scores = format!("score ({})", game.position().side_to_move());
    let mut rows = vec![
        ["move", &scores, "depth", "line"]
            .map(str::to_owned)
            .to_vec(),
    ];
    for found in all {
        let line = found.routes()?;
        rows.push(vec![
            line[0].to_string(),
            found.score.to_string(),
            found.depth.to_string(),
            numbered_line(game.position(), &line),
        ]);
    }
    write!(console, "{}", table(&rows, |column| column == 2))
}

fn write_best(console: &mut Console, game: &Game, found: &SearchResult) -> Status {
    let line = found.routes()?;
    writeln!(console, "move   {}", console.bold(&line[0]))?;
    writeln!(
        console,
        "score  {} ({})",
        found.score,
        game.position().side_to_move()
    )?;
    let nodes = count(found.nodes, "node");
    writeln!(console, "depth  {}, {nodes}", found.depth)?;
    writeln!(console, "line   {}", numbered_line(game.position(), &line))
}
