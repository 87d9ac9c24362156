//! Says in words what a check has found of a problem.

use super::numbered_line_after;
use crate::{
    Route,
    puzzles::{Finding, Flaw, Soundness},
};

const PLIES_SHOWN: usize = 7;

/// Gives the verdict and the solution, as in `sound: 1. h4-f6 c3-d2 2. f6-c3`.
pub(crate) fn verdict_on(soundness: &Soundness) -> String {
    let verdict = if soundness.is_sound() {
        "sound"
    } else {
        "unsound"
    };
    let line = numbered_line_after(&soundness.position, 0, &soundness.line);
    format!("{verdict}: {line}")
}

/// Describes each finding, as in `Dual: 2. a5:d8 (wins in 1 ply)`.
pub(crate) fn findings_of(soundness: &Soundness) -> Vec<String> {
    let findings = soundness.findings.iter();
    findings.map(|it| describe(it, soundness)).collect()
}

fn describe(finding: &Finding, soundness: &Soundness) -> String {
    let Finding {
        flaw,
        before,
        line,
        score,
        ..
    } = finding;
    let fails_here = |it: &Finding| {
        let way = it.before.iter().map(Route::as_move);
        it.flaw == Flaw::Fails && way.eq(before.iter().map(Route::as_move))
    };
    let heading = match flaw {
        Flaw::Fails => "It does not win",
        Flaw::SecondSolution | Flaw::Dual if soundness.findings.iter().any(fails_here) => {
            "But this wins"
        }
        Flaw::SecondSolution => "Second solution",
        Flaw::Dual => "Dual",
        Flaw::Unclear if finding.is_given => "It may not win",
        Flaw::Unclear => "This may win too",
    };
    let numbered = |earlier, moves| numbered_line_after(&soundness.position, earlier, moves);
    let place = match finding.leaves_main_line {
        Some(plies) => format!(" after {}", numbered(plies, &before[plies..])),
        None => String::new(),
    };
    let line = numbered(before.len(), &line[..line.len().min(PLIES_SHOWN)]);
    format!("{heading}{place}: {line} ({score})")
}
