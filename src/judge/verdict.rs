//! Decides what verdict a proof or some games allow on a variant.

use crate::{
    Side,
    arena::{Estimate, Summary},
};

/// Nothing is concluded from fewer different games than this.
pub(super) const LEAST_GAMES: u64 = 30;
/// A score that is no more points than this from 50% is no edge, however sure it is.
const LEAST_EDGE: u32 = 5;
/// A game is only called balanced if no greater edge than this can be hidden in its interval.
const MOST_HIDDEN_EDGE: u32 = 15;
/// A game with this draw rate or more, in percents, is drawish.
const DRAWISH: u32 = 75;

/// A verdict says in a word what kind of game a variant is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// This side is proved to win.
    ForcedWin(Side),
    /// Perfect play is proved to draw.
    ForcedDraw,
    /// This side scores clearly more in engine games.
    Favours(Side),
    /// Three quarters or more of the engine's games are drawn.
    Drawish,
    /// Neither side has an edge in engine games.
    Balanced,
    /// There were too few games to tell.
    Unclear,
}

impl Verdict {
    pub(super) fn of_games(summary: &Summary) -> Self {
        let score = summary.first_player_score();
        let Some(score) = score.filter(|_| summary.distinct_games() >= LEAST_GAMES) else {
            return Self::Unclear;
        };
        let [value, ..] = score.percents();
        // Unfinished games count as draws, which must not hide an edge in the others.
        let scores = [Some(score), summary.first_player_score_when_finished()];
        if score.is_above(50) && value > 50 + LEAST_EDGE {
            Self::Favours(summary.first_player)
        } else if score.is_below(50) && value < 50 - LEAST_EDGE {
            Self::Favours(summary.first_player.opponent())
        } else if summary.draw_rate().is_some_and(is_drawish) {
            Self::Drawish
        } else if scores.into_iter().all(|it| it.is_some_and(hides_no_edge)) {
            Self::Balanced
        } else {
            Self::Unclear
        }
    }

    /// Gives the name that `judge --json` has for it.
    pub fn word(self) -> &'static str {
        match self {
            Self::ForcedWin(_) => "forced-win",
            Self::ForcedDraw => "forced-draw",
            Self::Favours(_) => "unbalanced",
            Self::Drawish => "drawish",
            Self::Balanced => "balanced",
            Self::Unclear => "unclear",
        }
    }

    /// Gives the side that wins by force, or else scores more.
    pub fn favours(self) -> Option<Side> {
        match self {
            Self::ForcedWin(side) | Self::Favours(side) => Some(side),
            Self::ForcedDraw | Self::Drawish | Self::Balanced | Self::Unclear => None,
        }
    }
}

pub(super) fn is_drawish(draw_rate: Estimate) -> bool {
    draw_rate.percents()[0] >= DRAWISH
}

fn hides_no_edge(score: Estimate) -> bool {
    score.is_above(50 - MOST_HIDDEN_EDGE) && score.is_below(50 + MOST_HIDDEN_EDGE)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes White's wins, Black's, the draws and the unfinished games.
    fn verdict(results: [u64; 4]) -> Verdict {
        Verdict::of_games(&Summary::of_results(results))
    }

    #[test]
    fn each_verdict_has_its_evidence() {
        assert_eq!(verdict([120, 60, 20, 0]), Verdict::Favours(Side::White));
        assert_eq!(verdict([60, 120, 20, 0]), Verdict::Favours(Side::Black));
        assert_eq!(verdict([26, 26, 148, 0]), Verdict::Balanced);
        assert_eq!(verdict([25, 25, 150, 0]), Verdict::Drawish);
        assert_eq!(verdict([2, 2, 6, 190]), Verdict::Drawish);
    }

    #[test]
    fn a_few_games_show_nothing() {
        assert_eq!(verdict([29, 0, 0, 0]), Verdict::Unclear);
        assert_eq!(verdict([0, 0, 29, 0]), Verdict::Unclear);
        assert_eq!(verdict([30, 0, 0, 0]), Verdict::Favours(Side::White));
    }

    #[test]
    fn unfinished_games_do_not_make_a_game_balanced() {
        assert_eq!(verdict([40, 22, 138, 0]), Verdict::Balanced);
        assert_eq!(verdict([40, 22, 0, 138]), Verdict::Unclear);
    }

    #[test]
    fn no_edge_is_claimed_that_the_printed_figures_deny() {
        let mut claims = 0;
        for wins in 40..140 {
            for draws in 0..60 {
                let summary = Summary::of_results([wins, 200 - wins - draws, draws, 0]);
                let printed = format!("{:.0}", summary.first_player_score().unwrap());
                if matches!(Verdict::of_games(&summary), Verdict::Favours(_)) {
                    let denials = ["55%", "45%", "(50 ", " 50)"];
                    assert!(!denials.iter().any(|it| printed.contains(it)), "{printed}");
                    claims += 1;
                }
            }
        }
        assert!(claims > 1000, "{claims}");
    }
}
