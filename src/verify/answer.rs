//! Reads what a generator says of a position, and compares it with the rules.

use std::collections::BTreeSet;

use crate::{Position, Variant, diagnostics::printable, notation::Fen};

/// An answer is a generator's account of the legal moves.
#[derive(Clone, Debug)]
pub(super) enum Answer {
    Count(usize),
    /// Holds the FEN after each move, as it was written.
    Positions(Vec<String>),
}

/// A mismatch is the FENs by which an answer differs from the rules.
#[derive(Default)]
pub(super) struct Mismatch {
    pub missing: Vec<String>,
    pub extra: Vec<String>,
}

impl Mismatch {
    /// Says whether the FENs differ only in their first letters, which give the side to move.
    pub fn is_of_turn(&self) -> bool {
        let [missing, extra] = [&self.missing, &self.extra]
            .map(|all| BTreeSet::from_iter(all.iter().map(|it| it.get(1..))));
        !missing.is_empty() && missing == extra
    }
}

impl Answer {
    /// Reads a line, unless it is neither a number nor words that start as a FEN does.
    pub fn read(line: &str) -> Option<Self> {
        let line = line.trim_start_matches('\u{feff}').trim();
        if let Ok(count) = line.parse() {
            return Some(Self::Count(count));
        }
        let is_fen = |word: &str| {
            let start = word.trim_start_matches(['"', '\'']);
            ["W:", "B:", "w:", "b:"]
                .iter()
                .any(|it| start.starts_with(it))
        };
        let words = line.split_whitespace();
        words
            .map(|word| is_fen(word).then(|| word.to_owned()))
            .collect::<Option<_>>()
            .map(Self::Positions)
    }

    pub fn is_count(&self) -> bool {
        matches!(self, Self::Count(_))
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Count(one), Self::Count(other)) => one == other,
            (Self::Positions(one), Self::Positions(other)) => {
                BTreeSet::from_iter(one) == BTreeSet::from_iter(other)
            }
            _ => false,
        }
    }

    /// Says whether it is right for `position`, under that position's rules.
    pub fn fits(&self, position: &Position) -> bool {
        self.distance(position) == 0
    }

    /// Counts the moves by which it is wrong for `position`.
    pub fn distance(&self, position: &Position) -> usize {
        match self {
            Self::Count(count) => count.abs_diff(position.moves().unwrap_or_default().len()),
            Self::Positions(_) => {
                let Mismatch { missing, extra } = self.mismatch(position);
                missing.len() + extra.len()
            }
        }
    }

    /// Compares its FENs with those that the moves of `position` lead to. Neither their order nor
    /// a repeat matters. A count has none to compare.
    pub fn mismatch(&self, position: &Position) -> Mismatch {
        let Self::Positions(fens) = self else {
            return Mismatch::default();
        };
        let given = BTreeSet::from_iter(fens.iter().map(|it| normal(it, position.variant())));
        let moves = position.moves().unwrap_or_default();
        let legal = BTreeSet::from_iter(moves.iter().map(|mv| position.after(mv).fen()));
        Mismatch {
            missing: legal.difference(&given).cloned().collect(),
            extra: given.difference(&legal).cloned().collect(),
        }
    }
}

/// Writes a FEN as `Position::fen` does. One that these rules cannot have is left as it is.
fn normal(fen: &str, variant: &Variant) -> String {
    let rules = variant.rules_of_play();
    // Reading would drop a streak that the rules do not count.
    let has_streak =
        || Fen::read(fen, rules, variant.numbering()).is_ok_and(|it| !it.streaks.is_empty());
    match variant.position(fen) {
        Ok(position) if rules.streak.is_some() || !has_streak() => position.fen(),
        _ => printable(fen),
    }
}
