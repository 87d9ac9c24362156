//! Makes the rule sheet of `show --html` and `show --json`.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::{
    Game, Variant,
    diagnostics::{Code, Diagnostic, Result},
    front::{
        cli::{console::Console, pdn_file, progress_bar::with_progress},
        input,
    },
    pdn::Replayer,
    puzzles::{self, Problem, Puzzle},
    rule_sheet::{Options, RuleSheet},
};

const MOST_PUZZLES: usize = 120;

#[derive(Args)]
#[command(next_help_heading = "The rule sheet")]
pub(super) struct SheetOptions {
    /// Add so many puzzles, or those of a PDN file, with their solutions overleaf [default: 6]
    #[arg(long, value_name = "N|FILE", requires = "sheet", num_args = 0..=1, default_missing_value = "6")]
    puzzles: Option<PathBuf>,
    /// Add a full-page board to play on
    #[arg(long, requires = "html")]
    board: bool,
    /// Say how the game differs from this variant [default: its parent]
    #[arg(long, value_name = "VARIANT", requires = "sheet")]
    against: Option<PathBuf>,
    /// The same seed gives the same examples and puzzles
    #[arg(long, value_name = "N", requires = "sheet", default_value_t = Options::default().seed)]
    seed: u64,
}

impl SheetOptions {
    pub fn sheet(
        &self,
        console: &mut Console,
        variant: &Variant,
        is_black_and_white: bool,
    ) -> Result<RuleSheet> {
        let against = self.against.as_deref().map(input::variant).transpose()?;
        let parent = against.or_else(|| input::parent(variant));
        let puzzles = match &self.puzzles {
            None => Vec::new(),
            Some(text) => match text.to_string_lossy().parse() {
                Ok(count) => self.find_puzzles(console, variant, count)?,
                Err(_) => read_puzzles(text, variant)?,
            },
        };
        let options = Options {
            parent,
            puzzles,
            has_board: self.board,
            is_black_and_white,
            seed: self.seed,
        };
        with_progress("finding examples", |progress| {
            RuleSheet::new(variant, &options, progress)
        })
    }

    fn find_puzzles(
        &self,
        console: &mut Console,
        variant: &Variant,
        count: usize,
    ) -> Result<Vec<Game>> {
        check_count(count)?;
        let options = puzzles::Options {
            count,
            seed: self.seed,
            ..puzzles::Options::default()
        };
        let found = with_progress("finding puzzles", |it| {
            puzzles::find(variant, None, &options, it)
        })?;
        if found.len() < count {
            console.remark(format!(
                "note: the time ran out with {} of {count} puzzles found",
                found.len()
            ));
        }
        Ok(found.iter().map(Puzzle::solution).collect())
    }
}

fn read_puzzles(path: &Path, variant: &Variant) -> Result<Vec<Game>> {
    let mut reader = pdn_file::open_under(path, Some(variant))?;
    let replayer = Replayer::new(Some(variant.clone()));
    let mut puzzles = Vec::new();
    for record in reader.by_ref() {
        let record = record?;
        let name = format!("problem {}", record.number());
        let solution = Problem::solution_in(&replayer.replay(&record));
        let solution = solution.map_err(|it| it.first().clone().within(&name))?;
        if solution.moves().is_empty() {
            let error = Diagnostic::error(Code::NoGames, format!("{name} has no solution"));
            return Err(error
                .help("give its moves; `draughtsman puzzles --check` can find them")
                .into());
        }
        puzzles.push(solution);
        check_count(puzzles.len())?;
    }
    if puzzles.is_empty() {
        return Err(reader.missing_game(None).into());
    }
    Ok(puzzles)
}

fn check_count(puzzles: usize) -> Result<()> {
    if puzzles <= MOST_PUZZLES {
        return Ok(());
    }
    let message = format!("a rule sheet has room for {MOST_PUZZLES} puzzles");
    Err(Diagnostic::error(Code::OutOfRange, message).into())
}
