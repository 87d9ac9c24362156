//! Reads and writes a game's result as PDN writes it: the points of the side that moves first, then
//! the other's.

use super::lexer::read_result;
use crate::rules::{RulesOfPlay, Side, Verdict};

/// Gives who won by a `result` such as `1-0`, or `None` unless that is a win, a loss or a draw.
pub(crate) fn verdict_of(result: &str, rules: &RulesOfPlay) -> Option<Verdict> {
    let score = GameResult::read(result)?;
    let mut verdicts = [Verdict::White, Verdict::Black, Verdict::Draw].into_iter();
    verdicts.find(|&verdict| GameResult::of(verdict, rules) == Some(score))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GameResult {
    FirstWins,
    SecondWins,
    Draw,
    BothLose,
}

impl GameResult {
    /// Reads a result. It gives `None` for `*`, and for the results of other systems, such as
    /// `4-6`.
    pub fn read(text: &str) -> Option<Self> {
        let (result, _) = read_result(text.trim()).filter(|(_, rest)| rest.is_empty())?;
        Some(match result {
            "1-0" | "2-0" => Self::FirstWins,
            "0-1" | "0-2" => Self::SecondWins,
            "0-0" => Self::BothLose,
            _ => Self::Draw,
        })
    }

    pub fn of(verdict: Verdict, rules: &RulesOfPlay) -> Option<Self> {
        match (verdict, rules.first) {
            (Verdict::Ongoing, _) => None,
            (Verdict::Draw, _) => Some(Self::Draw),
            (Verdict::White, Side::White) | (Verdict::Black, Side::Black) => Some(Self::FirstWins),
            (Verdict::White, Side::Black) | (Verdict::Black, Side::White) => Some(Self::SecondWins),
        }
    }

    /// Writes the result, where a win gives `points`: 1 or 2.
    pub fn text(self, points: u16) -> &'static str {
        match (self, points) {
            (Self::FirstWins, 1) => "1-0",
            (Self::FirstWins, _) => "2-0",
            (Self::SecondWins, 1) => "0-1",
            (Self::SecondWins, _) => "0-2",
            (Self::Draw, 1) => "1/2-1/2",
            (Self::Draw, _) => "1-1",
            (Self::BothLose, _) => "0-0",
        }
    }
}
