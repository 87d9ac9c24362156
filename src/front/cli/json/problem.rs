//! Describes what `puzzles --check` finds of a problem.

use serde::Serialize;

use crate::{
    puzzles::{Flaw, Soundness},
    service::reply::texts,
};

/// A checked problem lists its flaws by their sorts.
#[derive(Clone, Debug, Serialize)]
pub struct CheckedProblem {
    pub game: u64,
    pub fen: String,
    pub line: Vec<String>,
    pub depth: Option<u32>,
    pub sound: bool,
    pub fails: Vec<Finding>,
    pub second_solutions: Vec<Finding>,
    pub duals: Vec<Finding>,
    pub unclear: Vec<Finding>,
}

/// A finding is one move that has a flaw.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// Holds the moves that lead to it.
    pub before: Vec<String>,
    pub in_variation: bool,
    pub text: String,
    pub score: i32,
    pub line: Vec<String>,
}

impl CheckedProblem {
    pub fn new(game: u64, soundness: &Soundness) -> Self {
        let with = |flaw| {
            let findings = soundness.findings.iter().filter(|it| it.flaw == flaw);
            Vec::from_iter(findings.map(|it| Finding {
                before: texts(&it.before),
                in_variation: it.leaves_main_line.is_some(),
                text: it.line[0].to_string(),
                score: it.score.hundredths(),
                line: texts(&it.line),
            }))
        };
        Self {
            game,
            fen: soundness.position.fen(),
            line: texts(&soundness.line),
            depth: soundness.depth,
            sound: soundness.is_sound(),
            fails: with(Flaw::Fails),
            second_solutions: with(Flaw::SecondSolution),
            duals: with(Flaw::Dual),
            unclear: with(Flaw::Unclear),
        }
    }
}
