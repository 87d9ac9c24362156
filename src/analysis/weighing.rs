//! Goes over a game, and weighs each move against the best.

use crate::{
    Game, Move, Progress, Side,
    diagnostics::Result,
    engine::{Engine, Limits, MAN, Score, SearchResult, Signals},
};

/// How much a move throws away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Mark {
    /// Each with the least fall in the expected points that earns it, the worst first.
    const LEAST_FALLS: [(Self, f64); 3] = [
        (Self::Blunder, 0.30),
        (Self::Mistake, 0.16),
        (Self::Inaccuracy, 0.09),
    ];

    /// A man matters most in a level game, so the fall is measured on a logistic curve.
    fn between(best: Score, played: Score) -> Option<Self> {
        let points = |score: Score| 1.0 / (1.0 + libm::exp(-f64::from(score.0) / f64::from(MAN)));
        let fall = points(best) - points(played);
        let earned = Self::LEAST_FALLS
            .into_iter()
            .find(|&(_, least)| fall >= least);
        earned.map(|(mark, _)| mark)
    }

    pub fn sign(self) -> &'static str {
        match self {
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Inaccuracy => "an inaccuracy",
            Self::Mistake => "a mistake",
            Self::Blunder => "a blunder",
        }
    }
}

/// One move of a game. The scores are for the side that made it.
pub(crate) struct Reviewed {
    pub played: SearchResult,
    /// It is the move that was played, unless another scores more.
    pub best: SearchResult,
}

impl Reviewed {
    pub fn side(&self) -> Side {
        self.played.position.side_to_move()
    }

    pub fn mark(&self) -> Option<Mark> {
        Mark::between(self.best.score, self.played.score)
    }

    /// In hundredths of a man.
    pub fn loss(&self) -> i32 {
        // No score counts for more, so that a slower win loses nothing.
        const WON: i32 = 10 * MAN;
        self.best.score.0.clamp(-WON, WON) - self.played.score.0.clamp(-WON, WON)
    }

    /// Whether it is an error, made while its side was less than a man behind.
    pub fn spoils_a_fair_game(&self) -> bool {
        self.mark().is_some() && self.best.score.0 > -MAN
    }
}

impl Engine {
    /// The moves of `game`, as far as it is not won. Each is a step of `progress`.
    ///
    /// It works back from the last, so that each search finds what the later ones have seen.
    pub(crate) fn review(
        &mut self,
        game: &Game,
        limits: Limits,
        progress: &Progress,
    ) -> Result<Vec<Reviewed>> {
        let limits = Limits {
            forgives_repeats: true,
            ..limits.for_analysis()
        };
        let mut game = game.clone();
        let mut moves = Vec::new();
        while let Some(&played) = game.moves().last() {
            game.undo();
            match game.position().win() {
                Some(_) => moves.clear(),
                None => moves.push(self.weigh(&game, played, limits, &progress.for_part())?),
            }
            progress.unless_cancelled()?;
            progress.advance(1);
        }
        moves.reverse();
        Ok(moves)
    }

    fn weigh(
        &mut self,
        game: &Game,
        mv: Move,
        limits: Limits,
        progress: &Progress,
    ) -> Result<Reviewed> {
        let signals = Signals::of(progress);
        let mut search = |only: Option<Move>| {
            let is_wanted = |it: &Move| only.is_none_or(|only| only == *it);
            self.search_among(game, &is_wanted, limits, &signals, |_| {})
        };
        let mut best = search(None)?;
        let played = if best.line[0] == mv {
            best.clone()
        } else {
            search(Some(mv))?
        };
        // A search of one move goes deeper, so the best must pass the same test.
        if Mark::between(best.score, played.score).is_some() {
            best = search(Some(best.line[0]))?;
        }
        if played.score >= best.score {
            best = played.clone();
        }
        Ok(Reviewed { played, best })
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
