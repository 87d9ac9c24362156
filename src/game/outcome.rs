//! How a game ended.

use crate::{
    rules::{Goal, Play, Side, Verdict},
    text::count,
};

/// The end of a game, by the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub(crate) winner: Option<Side>,
    pub(crate) reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    NoMoves,
    FirstKing,
    Repetition,
    NoProgress,
    KingsOnly,
    /// With the index of its line.
    Ending(usize),
}

impl Outcome {
    /// `None` for a draw.
    pub fn winner(self) -> Option<Side> {
        self.winner
    }

    /// The rule that decided it: `no-moves`, `first-king`, `repetition`, `no-progress`, `kings-only` or `ending`.
    /// Later releases may add others.
    pub fn reason(self) -> &'static str {
        match self.reason {
            Reason::NoMoves => "no-moves",
            Reason::FirstKing => "first-king",
            Reason::Repetition => "repetition",
            Reason::NoProgress => "no-progress",
            Reason::KingsOnly => "kings-only",
            Reason::Ending(_) => "ending",
        }
    }

    pub(crate) fn verdict(outcome: Option<Self>) -> Verdict {
        match outcome.map(Self::winner) {
            None => Verdict::Ongoing,
            Some(None) => Verdict::Draw,
            Some(Some(winner)) => Verdict::won_by(winner),
        }
    }

    /// A sentence that names the deciding rule.
    pub(crate) fn describe(self, rules: &Play) -> String {
        let moves = |limit: Option<u16>| (count(limit.unwrap_or(0).into(), "move"), limit.unwrap_or(0));
        let why = match (self.reason, self.winner.unwrap_or_default()) {
            (Reason::NoMoves, winner) if rules.goal == Goal::Giveaway => {
                format!("{winner} has no move (goal giveaway)")
            }
            (Reason::NoMoves, winner) => format!("{} has no move", winner.opponent()),
            (Reason::FirstKing, winner) => format!("{winner} has the first king (goal first-king)"),
            (Reason::Repetition, _) => {
                format!("the position has stood {0} times (repetition {0})", moves(rules.repetition).1)
            }
            (Reason::NoProgress, _) => {
                let (moves, limit) = moves(rules.no_progress);
                format!("{moves} each with no capture or crowning (no-progress {limit})")
            }
            (Reason::KingsOnly, _) => {
                let (moves, limit) = moves(rules.kings_only);
                format!("{moves} each by kings alone (kings-only {limit})")
            }
            (Reason::Ending(line), _) => format!("this material is drawn (ending {})", rules.endings[line]),
        };
        match self.winner {
            Some(winner) => format!("{winner} wins: {why}."),
            None => format!("Draw: {why}."),
        }
    }
}
