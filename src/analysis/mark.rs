//! Grades a move by how much it throws away.

use crate::engine::{MAN, Score};

/// A mark says how much a move throws away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// An inaccuracy is written `?!`.
    Inaccuracy,
    /// A mistake is written `?`.
    Mistake,
    /// A blunder is written `??`.
    Blunder,
}

impl Mark {
    /// Each mark has a least fall in the expected points that earns it. The worst comes first.
    const LEAST_FALLS: [(Self, f64); 3] = [
        (Self::Blunder, 0.30),
        (Self::Mistake, 0.16),
        (Self::Inaccuracy, 0.09),
    ];

    /// Gives the mark for a move that scores `played` where another scores `best`.
    ///
    /// A man matters most in a level game, so the fall is measured on a logistic curve.
    pub(super) fn between(best: Score, played: Score) -> Option<Self> {
        let points = |score: Score| 1.0 / (1.0 + libm::exp(-f64::from(score.0) / f64::from(MAN)));
        let fall = points(best) - points(played);
        let earned = Self::LEAST_FALLS
            .into_iter()
            .find(|&(_, least)| fall >= least);
        earned.map(|(mark, _)| mark)
    }

    /// Gives `?!`, `?` or `??`.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }

    /// Names it with its article, as in `a blunder`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Inaccuracy => "an inaccuracy",
            Self::Mistake => "a mistake",
            Self::Blunder => "a blunder",
        }
    }
}

#[test]
fn a_man_counts_for_less_in_a_game_that_is_decided() {
    let mark = |best, played| Mark::between(Score(best), Score(played)).map(Mark::sign);
    let marks = [
        (0, -30),
        (0, -40),
        (0, -100),
        (50, -100),
        (400, 300),
        (29_995, 29_951),
        (29_995, 0),
    ];
    let expected = [
        None,
        Some("?!"),
        Some("?"),
        Some("??"),
        None,
        None,
        Some("??"),
    ];
    assert_eq!(marks.map(|(best, played)| mark(best, played)), expected);
}
