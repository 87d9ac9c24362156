//! The `solve` command finds perfect play, from one position or for a set of material.

mod material;
mod position;
mod stored;

use std::{path::PathBuf, time::Duration};

use clap::{Args, ValueEnum};

use super::{
    console::{Console, Status},
    json,
    options::{TablebasesOption, Threads, duration, megabytes},
    progress_bar::watching,
    start::Start,
};
use crate::{
    Game, Progress, Side, Variant,
    diagnostics::{Code, Diagnostic, printable},
    endgame::{Materials, Tablebase},
    front::{input, interrupt},
    solve::{self, LongWins, Options},
    tablebase::{Prober, Summary, Tablebases},
};

#[derive(Args)]
pub(super) struct Solve {
    /// A bundled name, or the path of a .rules file
    variant: PathBuf,
    /// White's pieces, then Black's, such as "2 kings vs 1 king and 1 man" [default: the whole
    /// game]
    material: Option<String>,
    #[command(flatten)]
    start: Start,
    /// List every position of the material that has this value for the side to move
    #[arg(long, value_name = "VALUE", requires = "material", conflicts_with_all = ["fen", "play"])]
    list: Option<Listed>,
    /// Use no more memory than this
    #[arg(long, value_name = "MB", default_value = "2048", value_parser = megabytes)]
    memory: usize,
    /// Stop after this long, such as 30 or 10m [default: when the memory is full]
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    time: Option<Duration>,
    #[command(flatten)]
    tablebases: TablebasesOption,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Listed {
    Wins,
    Draws,
    Losses,
}

impl Listed {
    fn word(self) -> &'static str {
        ["win", "draw", "loss"][self as usize]
    }
}

impl Solve {
    pub fn run(self, console: &mut Console) -> Status {
        let variant = input::variant(&self.variant)?;
        let game = self.start.game(&variant)?;
        let material = self
            .material
            .as_deref()
            .map(|text| variant.read_material(text));
        let has_position = self.start.fen.is_some() || self.start.play.is_some();
        let on_board = Side::each(|side| game.position().material(side));
        let material = material.transpose()?;
        let tablebases = self.tablebases.open_for(&variant)?.shared_by(&[&variant])?;
        match material {
            Some(armies) if !has_position => {
                let prober = tablebases.prober(&variant)?;
                match prober.summary(armies[0], armies[1])? {
                    Some(summaries) => {
                        self.write_stored(console, &variant, armies, &prober, &summaries)
                    }
                    None => self.solve_material(console, &variant, armies),
                }
            }
            Some(armies) if armies != on_board => {
                let [white, black] = on_board.map(|it| variant.describe_material(it));
                let message =
                    format!("the position has {white} vs {black}, not the material named");
                Err(Diagnostic::error(Code::BadFen, message)
                    .help("give the position or the material, not both")
                    .into())
            }
            _ => self.solve_position(console, &game, tablebases),
        }
    }

    fn progress(&self) -> Progress {
        Progress::new().with_time_limit(self.time.unwrap_or(Duration::MAX))
    }

    fn options(&self) -> Options {
        Options {
            memory: self.memory,
            ..Options::default()
        }
    }

    fn solve_position(&self, console: &mut Console, game: &Game, tablebases: Tablebases) -> Status {
        // The blocks that have been read get a quarter of the memory.
        let for_files = tablebases.path().map_or(0, |_| self.memory / 4);
        let tablebases = &tablebases.with_memory(for_files);
        let options = &Options {
            memory: self.memory - for_files,
            ..self.options()
        };
        let (pool, progress) = (self.threads.pool()?, &self.progress());
        interrupt::cancel_first(progress);
        let answer = watching("solving", progress, || {
            pool.install(|| solve::solve_with(game, options, tablebases, progress))
        })?;
        if self.json {
            console.json(&json::SolvedLine::new(&answer)?)?;
        } else {
            position::write_answer(console, &answer, game)?;
        }
        console.unless_interrupted(progress)
    }

    fn write_stored(
        &self,
        console: &mut Console,
        variant: &Variant,
        armies: Materials,
        prober: &Prober,
        summaries: &[Summary; 2],
    ) -> Status {
        if let Some(listed) = self.list {
            stored::write_list(console, prober, armies, listed.word(), self.json)
        } else if self.json {
            console.json(&json::Census::from(summaries))
        } else {
            write_title(console, variant, armies)?;
            stored::write_summaries(console, summaries)
        }
    }

    fn solve_material(
        &self,
        console: &mut Console,
        variant: &Variant,
        armies: Materials,
    ) -> Status {
        let [white, black] = armies;
        let (pool, progress) = (self.threads.pool()?, &self.progress());
        let solution = &watching("solving", progress, || {
            pool.install(|| Tablebase::solve(variant, white, black, self.memory, progress))
        })
        .map_err(|error| match error.code() {
            Code::Cancelled => {
                let message = "the time was up before this material was solved";
                let error = Diagnostic::error(Code::Cancelled, message);
                error
                    .help("solve fewer pieces, or give more `--time`")
                    .into()
            }
            _ => error,
        })?;
        interrupt::cancel_first(progress);
        let long_wins = &watching("solving", progress, || {
            LongWins::find(solution, &self.options(), progress)
        })?;
        if let Some(listed) = self.list {
            material::write_list(console, solution, long_wins, listed.word(), self.json)?;
        } else if self.json {
            console.json(&pool.install(|| json::Census::new(solution, long_wins))?)?;
        } else {
            write_title(console, variant, armies)?;
            let census = pool.install(|| solution.census());
            material::write_census(console, solution, long_wins, &census)?;
        }
        console.unless_interrupted(progress)
    }
}

fn write_title(console: &mut Console, variant: &Variant, armies: Materials) -> Status {
    let [white, black] = armies.map(|it| variant.describe_material(it));
    let title = console.bold(printable(variant.title()));
    writeln!(console, "{title}: {white} vs {black}\n")
}
