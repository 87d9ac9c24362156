//! Why the figures of a series may say little of its variant.

use super::{Openings, Summary};
use crate::{
    Progress,
    diagnostics::{Code, Diagnostic, Result, count, grouped},
    solve::Solver,
};

/// In hundredths of the games.
const MOST_UNFINISHED: u64 = 10;
const LEAST_DISTINCT: u64 = 80;
/// About a second's work. A limit on time would make a series depend on its machine.
const QUICK_PROOF: Solver = Solver {
    memory: 64 << 20,
    positions: 100_000,
    proves_moves: false,
};

/// A warning, if a short search proves the value of the position that `openings` start from.
pub(crate) fn doubts_about_start(
    openings: &Openings,
    progress: &Progress,
) -> Result<Option<Diagnostic>> {
    let Some(start) = openings.start() else {
        return Ok(None);
    };
    let answer = QUICK_PROOF.solve(start, progress)?;
    Ok(answer.forced_result().map(|result| {
        Diagnostic::warning(Code::ForcedResult, result)
            .help("the figures are of engine games from random openings, which need not show that")
    }))
}

pub(crate) fn doubts_about_games(summary: &Summary) -> Vec<Diagnostic> {
    let (games, distinct) = (summary.games(), summary.distinct_games());
    let all = count(games as usize, "game");
    let mut doubts = Vec::new();
    if 100 * summary.unfinished > MOST_UNFINISHED * games {
        let unfinished = grouped(summary.unfinished);
        let message = format!("{unfinished} of {all} did not finish, and count as draws");
        let help = "a draw rule such as `no-progress` ends such games";
        doubts.push(Diagnostic::warning(Code::ManyUnfinished, message).help(help));
    }
    if 100 * distinct < LEAST_DISTINCT * games {
        let message = format!(
            "{} of {all} repeat an earlier one",
            grouped(games - distinct)
        );
        let help = "a repeat adds no evidence, so the intervals are too narrow";
        doubts.push(Diagnostic::warning(Code::FewDistinct, message).help(help));
    }
    doubts
}
