//! Does a designer's long work: explores changes of the rules, finds and checks puzzles, and makes
//! the rule sheet.

use std::{iter, time::Duration};

use serde::{Deserialize, Serialize};

use super::{game_state::key, reply};
use crate::{
    Game, Position, Progress, Variant,
    diagnostics::Result,
    engine::Evaluation,
    explore::{self, Aim, VariedSetting},
    puzzles::{self, CheckOptions, Games, Problem, Puzzle, Showing, SourceGame},
    render,
    rule_sheet::{self, RuleSheet},
    tablebase::Tablebases,
};

/// No more candidates than this are sent, since each has a whole rule file.
const MOST_CANDIDATES: usize = 100;
const MOST_LEFT_OUT: usize = 5;

/// A designer holds the rules that are worked on, and what the engine has for them.
pub(super) struct Designer<'a> {
    pub variant: &'a Variant,
    pub parent: Option<&'a Variant>,
    pub evaluation: &'a Evaluation,
    pub tablebases: &'a Tablebases,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ExploreTask {
    /// Each is a setting with its values, as in `king.landing=anywhere,behind`.
    pub vary: Vec<String>,
    pub aim: Aim,
    pub seconds: u64,
    /// With a number of games, the seconds do not count.
    pub games: Option<u64>,
    pub seed: u64,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct PuzzlesTask {
    pub count: usize,
    /// Says whether to look through the game on the board, in place of games that the engine plays.
    pub is_from_game: bool,
    /// Names a setting that each solution must need.
    pub showing: Option<String>,
    pub seed: u64,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct SheetTask {
    pub puzzles: usize,
    pub has_board: bool,
    pub is_black_and_white: bool,
    pub seed: u64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ExplorationView {
    /// The best comes first.
    pub candidates: Vec<CandidateView>,
    pub sentences: Vec<String>,
    /// Each row has a change, and what it does to the first player's score and to the draws.
    pub effects: Vec<[String; 3]>,
    pub method: String,
    /// The chart is an SVG picture of balance against draws.
    pub chart: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct CandidateView {
    pub figures: reply::Candidate,
    pub label: String,
    /// Holds its rules as a file that stands alone.
    pub rules: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PuzzlesView {
    pub puzzles: Vec<PuzzleView>,
    pub pdn: String,
    /// Each solution fails under this line of rules.
    pub without: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PuzzleView {
    pub puzzle: reply::Puzzle,
    /// Holds the solution, as a client keeps a game's moves.
    pub moves: Vec<String>,
    /// The picture is the position, in SVG.
    pub picture: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ProblemView {
    /// Says whether it is sound, and gives its solution.
    pub verdict: String,
    pub findings: Vec<String>,
    /// The picture is the position, in SVG.
    pub picture: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SheetView {
    pub title: String,
    pub html: String,
    pub puzzles: usize,
}

impl Designer<'_> {
    pub fn explore(&self, task: &ExploreTask, progress: &Progress) -> Result<ExplorationView> {
        let varied = task
            .vary
            .iter()
            .map(|it| VariedSetting::read(it, self.variant));
        let options = explore::Options {
            varied: varied.collect::<Result<_>>()?,
            aim: task.aim,
            time: task
                .games
                .is_none()
                .then(|| Duration::from_secs(task.seconds)),
            games: task.games,
            seed: task.seed,
            ..explore::Options::default()
        };
        let found = explore::explore(self.variant, &options, progress)?;
        let view = |(rank, it): (usize, &explore::Candidate)| {
            let title = format!("{} {rank}", self.variant.title());
            Ok(CandidateView {
                figures: reply::Candidate::new(it),
                label: it.label(),
                rules: it.variant().changed(&title, &[])?.rules_text(),
            })
        };
        let effects = found.notable_effects().into_iter();
        let effects = effects.map(|it| {
            [
                it.label(),
                it.shift.first_player_score.to_string(),
                it.shift.draw_rate.to_string(),
            ]
        });
        let left_out = found
            .left_out()
            .iter()
            .take(MOST_LEFT_OUT)
            .map(|it| format!("{it}."));
        Ok(ExplorationView {
            candidates: (1..=MOST_CANDIDATES)
                .zip(found.candidates())
                .map(view)
                .collect::<Result<_>>()?,
            sentences: found.sentences().into_iter().chain(left_out).collect(),
            effects: effects.collect(),
            method: found.method(),
            chart: render::exploration_svg(&found),
        })
    }

    pub fn puzzles(
        &self,
        task: &PuzzlesTask,
        game: &Game,
        progress: &Progress,
    ) -> Result<PuzzlesView> {
        let showing = task
            .showing
            .as_ref()
            .map(|it| Showing::read(it, self.variant, self.parent));
        let options = puzzles::Options {
            showing: showing.transpose()?,
            ..self.puzzle_options(task.count, task.seed)
        };
        let mut own_game = iter::once(SourceGame::new(game.clone(), None));
        let games = task.is_from_game.then_some(&mut own_game as Games<'_>);
        let found = puzzles::find(self.variant, games, &options, progress)?;
        let view = |it: &Puzzle| {
            Ok(PuzzleView {
                puzzle: reply::Puzzle::new(it)?,
                moves: it.routes()?.iter().map(key).collect(),
                picture: picture(it.position()),
            })
        };
        Ok(PuzzlesView {
            puzzles: found.iter().map(view).collect::<Result<_>>()?,
            pdn: puzzles::to_pdn(&found)?,
            without: options.showing.map(|it| it.to_string()),
        })
    }

    pub fn check(&self, solution: &Game, progress: &Progress) -> Result<ProblemView> {
        let options = CheckOptions {
            evaluation: self.evaluation.clone(),
            tablebases: self.tablebases.clone(),
            ..CheckOptions::default()
        };
        let soundness = puzzles::check(&Problem::new(solution.clone()), &options, progress)?;
        Ok(ProblemView {
            verdict: format!("The problem is {}", render::verdict_on(&soundness)),
            findings: render::findings_of(&soundness),
            picture: picture(&soundness.position),
        })
    }

    pub fn sheet(&self, task: &SheetTask, progress: &Progress) -> Result<SheetView> {
        let options = self.puzzle_options(task.puzzles, task.seed);
        let puzzles = puzzles::find(self.variant, None, &options, progress)?;
        let options = rule_sheet::Options {
            parent: self.parent.cloned(),
            puzzles: puzzles.iter().map(Puzzle::solution).collect(),
            has_board: task.has_board,
            is_black_and_white: task.is_black_and_white,
            seed: task.seed,
        };
        Ok(SheetView {
            title: self.variant.title().to_owned(),
            html: RuleSheet::new(self.variant, &options, progress)?.html()?,
            puzzles: puzzles.len(),
        })
    }

    fn puzzle_options(&self, count: usize, seed: u64) -> puzzles::Options {
        puzzles::Options {
            count,
            seed,
            evaluation: self.evaluation.clone(),
            tablebases: self.tablebases.clone(),
            ..puzzles::Options::default()
        }
    }
}

fn picture(position: &Position) -> String {
    let options = render::SvgOptions {
        shows_side_to_move: true,
        ..render::SvgOptions::default()
    };
    render::svg_with(position, &options)
}
