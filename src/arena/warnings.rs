//! Warns when the figures of self-play may say little of its variant.

use super::{Openings, Summary};
use crate::{
    Progress,
    diagnostics::{Code, Diagnostic, Result, count, grouped},
    solve::{Options, solve},
};

/// These two limits are in hundredths of the games.
const MOST_UNFINISHED: u64 = 10;
const LEAST_DISTINCT: u64 = 80;
/// Limits the proof to about a second's work. A limit on time would make self-play depend on its
/// machine.
const QUICK_PROOF: Options = Options {
    memory: 64 << 20,
    positions: 100_000,
    proves_moves: false,
};

/// Gives a warning, if a short search proves the value of the position that `openings` start from.
pub(super) fn forced_result(
    openings: &Openings,
    progress: &Progress,
) -> Result<Option<Diagnostic>> {
    let Openings::Random { start, .. } = openings else {
        return Ok(None);
    };
    let answer = solve(start, &QUICK_PROOF, progress)?;
    Ok(answer.forced_result().map(|result| {
        Diagnostic::warning(Code::ForcedResult, result)
            .help("the figures are of engine games from random openings, which need not show that")
    }))
}

impl Summary {
    /// Says why the figures may mislead, if they may.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let (games, distinct) = (self.games(), self.distinct_games());
        let all = count(games, "game");
        let mut warnings = Vec::from_iter(self.forced_result.clone());
        if 100 * self.unfinished > MOST_UNFINISHED * games {
            let unfinished = grouped(self.unfinished);
            let message = format!("{unfinished} of {all} did not finish, and count as draws");
            let help = "a draw rule such as `no-progress` ends such games";
            warnings.push(Diagnostic::warning(Code::ManyUnfinished, message).help(help));
        }
        if 100 * distinct < LEAST_DISTINCT * games {
            let message = format!(
                "{} of {all} repeat an earlier one",
                grouped(games - distinct)
            );
            let help = "a repeat adds no evidence, so the intervals are too narrow";
            warnings.push(Diagnostic::warning(Code::FewDistinct, message).help(help));
        }
        warnings
    }
}
