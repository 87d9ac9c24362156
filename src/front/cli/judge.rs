//! The `judge` command gives a verdict on a variant, with its evidence.

use std::{path::PathBuf, time::Duration};

use clap::{Args, value_parser};

use super::{
    columns::{paragraph, table},
    console::{Console, Status},
    json,
    options::{TablebasesOption, Threads, WeightsOption, duration, search_depth},
    progress_bar::watching,
    start::Start,
};
use crate::{
    Progress,
    arena::Estimate,
    diagnostics::{grouped, printable},
    front::{input, interrupt},
    judge::{DEPTH_STEP, DepthSample, Judgement, Options, Survey, judge},
};

#[derive(Args)]
pub(super) struct JudgeCommand {
    /// A bundled name, or the path of a .rules file
    variant: PathBuf,
    /// Take about this long, such as 20 or 5m [default: 60, or with --depth no limit]
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    time: Option<Duration>,
    /// Play up to this depth; with no --time, the verdict is the same on any machine
    #[arg(long, value_name = "PLIES", value_parser = search_depth())]
    depth: Option<u32>,
    /// Games at each depth [default: 200, and more at the last if there is time]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=10_000_000))]
    games: Option<u64>,
    /// Compare it with this variant [default: its parent]
    #[arg(long, value_name = "VARIANT")]
    against: Option<PathBuf>,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    weights: WeightsOption,
    #[command(flatten)]
    tablebases: TablebasesOption,
    /// Decides the openings
    #[arg(long, value_name = "N", default_value_t = Options::default().seed)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

impl JudgeCommand {
    pub fn run(self, console: &mut Console) -> Status {
        let variant = input::variant(&self.variant)?;
        let start = self.start.game(&variant)?.unless_over()?;
        let options = Options {
            parent: input::parent(&variant),
            time: self.time,
            depth: self.depth,
            games: self.games,
            against: self.against.as_deref().map(input::variant).transpose()?,
            seed: self.seed,
            evaluation: self.weights.evaluation(&variant)?,
            tablebases: self.tablebases.open_for(&variant)?,
        };
        let (pool, progress) = (self.threads.pool()?, &Progress::new());
        interrupt::cancel_first(progress);
        let judgement = watching("judging", progress, || {
            pool.install(|| judge(&start, &options, progress))
        })?;
        if self.json {
            console.json(&json::Judgement::new(&judgement)?)?;
        } else {
            write_judgement(console, &judgement)?;
        }
        console.unless_interrupted(progress)
    }
}

fn write_judgement(console: &mut Console, judgement: &Judgement) -> Status {
    let variant = judgement.survey.start.variant();
    writeln!(console, "{}\n", console.bold(printable(variant.title())))?;
    for sentence in judgement.sentences()? {
        writeln!(console, "- {}", paragraph(&sentence, 2))?;
    }
    let Some(main) = judgement.survey.main_sample() else {
        return Ok(());
    };
    write_survey(console, &printable(variant.name()), &judgement.survey)?;
    if let Some(baseline) = judgement
        .baseline
        .as_ref()
        .filter(|it| !it.samples.is_empty())
    {
        write_survey(console, &judgement.name_of(baseline), baseline)?;
    }
    let key = format!(
        "Unfinished games count as draws, and ranges are 95% confidence intervals. The last column \
         is the score against a search {DEPTH_STEP} plies shallower. All games have the {} \
         evaluation. To repeat the games of this verdict, give `--depth {} --games {}` and no \
         `--time`.",
        judgement.evaluation,
        main.depth,
        main.summary.games()
    );
    writeln!(console, "\n{}", paragraph(&key, 0))
}

fn write_survey(console: &mut Console, name: &str, survey: &Survey) -> Status {
    let percent = |it: Option<Estimate>| it.map_or("-".to_owned(), |it| format!("{it:.0}"));
    let row = |sample: &DepthSample| {
        let summary = &sample.summary;
        vec![
            sample.depth.to_string(),
            grouped(summary.games()),
            grouped(summary.unfinished),
            format!("{:.0}", summary.mean_plies()),
            percent(summary.first_player_score()),
            percent(summary.draw_rate()),
            percent(sample.against_shallower.score()),
        ]
    };
    let scores = format!("{} scores", survey.start.position().side_to_move());
    let heading = [
        "depth",
        "games",
        "unfinished",
        "plies",
        &scores,
        "draws",
        "deeper scores",
    ];
    let mut rows = vec![heading.map(str::to_owned).to_vec()];
    rows.extend(survey.samples.iter().map(row));
    write!(
        console,
        "\n{}\n{}",
        console.bold(name),
        table(&rows, |column| column < 4)
    )
}
