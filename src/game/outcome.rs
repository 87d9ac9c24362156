//! Says how a game ended.

use std::fmt;

use crate::{
    diagnostics::count,
    rules::{Blocked, Choice, Goal, Key, RulesOfPlay, Side, Verdict},
};

/// An outcome is the end of a game, by the rules.
///
/// ```
/// use draughtsman::{Game, Reason, Side, Variant};
///
/// let blocked = Variant::bundled("english")?.position("W:Wa3:Bb4,c5")?;
/// let outcome = Game::new(blocked).outcome().expect("White cannot move");
/// assert_eq!((outcome.winner(), outcome.reason()), (Some(Side::Black), Reason::NoMoves));
/// # Ok::<(), draughtsman::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    winner: Option<Side>,
    reason: Reason,
    /// For a setting of many lines, the one with this index decides.
    line: usize,
    /// Holds the side that has no move, if that is the reason and `blocked` decides what it means.
    blocked: Option<Side>,
}

/// A reason is the rule that ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The side to move has no move. That loses, unless `goal` or `blocked` says otherwise.
    NoMoves,
    /// A side has a king, under `goal first-king`.
    FirstKing,
    /// A position has stood as often as `repetition` allows.
    Repetition,
    /// Too many moves have been made without a capture, a crowning or a placing.
    NoProgress,
    /// Too many moves have been made by kings alone.
    KingsOnly,
    /// The material has stood for as long as an `ending` line allows.
    Ending,
    /// A side has the material of a line in `win { }`.
    Material,
    /// A few pieces have made as many moves without progress as an `unchanged` line allows.
    Unchanged,
    /// A side stands on the squares of a `reach` line. It is a draw if the other has equalled that.
    Reach,
}

impl Reason {
    /// Gives its stable name, such as `no-moves`, which is also how it displays.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoMoves => "no-moves",
            Self::FirstKing => "first-king",
            Self::Repetition => "repetition",
            Self::NoProgress => "no-progress",
            Self::KingsOnly => "kings-only",
            Self::Ending => "ending",
            Self::Material => "material",
            Self::Unchanged => "unchanged",
            Self::Reach => "reach",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl Outcome {
    /// Gives the winner, or `None` for a draw.
    pub fn winner(self) -> Option<Side> {
        self.winner
    }

    /// Gives the rule that decided the game.
    pub fn reason(self) -> Reason {
        self.reason
    }

    /// Gives the setting that decided it, with the index of its line, if it is a draw's or a win's.
    pub(crate) fn setting(self) -> Option<(Key, usize)> {
        let key = match self.reason {
            Reason::NoMoves | Reason::FirstKing => return None,
            Reason::Repetition => Key::Repetition,
            Reason::NoProgress => Key::NoProgress,
            Reason::KingsOnly => Key::KingsOnly,
            Reason::Ending => Key::Ending,
            Reason::Material => Key::Win,
            Reason::Unchanged => Key::Unchanged,
            Reason::Reach => Key::Reach,
        };
        Some((key, self.line))
    }

    pub(super) fn new(winner: Option<Side>, reason: Reason) -> Self {
        Self {
            winner,
            reason,
            line: 0,
            blocked: None,
        }
    }

    pub(super) fn draw(reason: Reason) -> Self {
        Self::new(None, reason)
    }

    /// Records that `blocked` has decided it, with `side` to move.
    pub(super) fn of_blocked(self, side: Side) -> Self {
        Self {
            blocked: Some(side),
            ..self
        }
    }

    pub(super) fn by_line(self, line: usize) -> Self {
        Self { line, ..self }
    }

    pub(crate) fn verdict(outcome: Option<Self>) -> Verdict {
        outcome.map_or(Verdict::Ongoing, |it| Verdict::ended(it.winner))
    }

    /// Writes a sentence that names the deciding rule.
    pub(crate) fn describe(self, rules: &RulesOfPlay) -> String {
        let moves = |limit: Option<u16>| (count(limit.unwrap_or(0), "move"), limit.unwrap_or(0));
        let progress = if rules.has_hand() {
            "capture, crowning or placing"
        } else {
            "capture or crowning"
        };
        let why = match (self.reason, self.winner.unwrap_or_default()) {
            (Reason::NoMoves, _) if let Some(side) = self.blocked => {
                let rule = rules.blocked.word();
                match (rules.blocked, self.winner) {
                    (Blocked::MostPieces, Some(winner)) => {
                        format!("{side} has no move, and {winner} has more pieces (blocked {rule})")
                    }
                    (Blocked::MostPieces, None) => format!(
                        "{side} has no move, and the sides have as many pieces (blocked {rule})"
                    ),
                    _ => format!("{side} has no move (blocked {rule})"),
                }
            }
            (Reason::Reach, winner) => {
                let line = rules.reaches[self.line].written(&rules.kinds);
                match self.winner {
                    Some(_) => format!("{winner} has reached its goal (reach {line})"),
                    None => "both sides have reached their goals (reply allowed)".to_owned(),
                }
            }
            (Reason::NoMoves, winner) if rules.goal == Goal::Giveaway => {
                format!("{winner} has no move (goal giveaway)")
            }
            (Reason::NoMoves, winner) => format!("{} has no move", winner.opponent()),
            (Reason::FirstKing, winner) => format!("{winner} has the first king (goal first-king)"),
            (Reason::Repetition, _) => {
                format!(
                    "the position has stood {0} times (repetition {0})",
                    moves(rules.repetition).1
                )
            }
            (Reason::NoProgress, _) => {
                let (moves, limit) = moves(rules.no_progress);
                format!("{moves} each with no {progress} (no-progress {limit})")
            }
            (Reason::KingsOnly, _) => {
                let (moves, limit) = moves(rules.kings_only);
                format!("{moves} each by kings alone (kings-only {limit})")
            }
            (Reason::Ending, _) => format!(
                "this material is drawn (ending {})",
                rules.endings[self.line].written(&rules.kinds)
            ),
            (Reason::Material, _) => {
                format!(
                    "this material wins (ending {})",
                    rules.wins[self.line].written(&rules.kinds)
                )
            }
            (Reason::Unchanged, _) => {
                let line = &rules.unchanged[self.line];
                let moves = count(line.moves, "move");
                format!("{moves} each with no {progress} (unchanged {line})")
            }
        };
        match self.winner {
            Some(winner) => format!("{winner} wins: {why}."),
            None => format!("Draw: {why}."),
        }
    }
}
