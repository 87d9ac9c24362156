//! A verdict on a variant: a proof if one can be had, and what engine games show.

mod idle;
mod sentences;
mod survey;

use std::time::Duration;

pub(crate) use idle::IdleSetting;
use survey::Surveyor;
pub(crate) use survey::{DEPTH_STEP, Rung, Survey};

use crate::{
    Game, Progress, Side, Variant,
    arena::Estimate,
    engine::{Evaluation, Weights},
    solve::{Answer, Proved, Solver},
    text::Result,
};

const DEEPEST: u32 = 16;
const PROOF: Solver = Solver {
    proves_moves: false,
    ..Solver::USUAL
};
/// Of all the time.
const SHARE_FOR_PROOF: f64 = 0.25;
/// Of the time for games, where there is something to compare with.
const SHARE_FOR_OWN_GAMES: f64 = 0.55;
/// A score no further than this from a half is no edge, however sure it is.
const LEAST_EDGE: f64 = 0.05;
/// A game is only called balanced if no greater edge than this can be hidden in its interval.
const MOST_HIDDEN_EDGE: f64 = 0.15;

pub(crate) struct Judge {
    pub time: Duration,
    pub seed: u64,
    pub evaluation: Evaluation,
}

pub(crate) struct Judgement {
    pub proof: Answer,
    pub survey: Survey,
    /// Of the parent; or if the game does not start from the setup, of its variant from there.
    pub baseline: Option<Survey>,
    pub idle_settings: Vec<IdleSetting>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    ForcedWin(Side),
    ForcedDraw,
    /// In engine games.
    Favours(Side),
    Balanced,
    /// There were too few finished games to tell.
    Unclear,
}

impl Judge {
    /// Works on rayon's current thread pool. If `progress` is cancelled, it judges by what it has.
    pub fn judge(
        &self,
        start: &Game,
        parent: Option<&Variant>,
        progress: &Progress,
    ) -> Result<Judgement> {
        let variant = start.variant();
        let progress = &progress.within(self.time);
        progress.follow_clock();
        progress.set_note("trying for a proof".to_owned());
        let for_proof = progress.within(self.time.mul_f64(SHARE_FOR_PROOF));
        let proof = PROOF.solve(start, &for_proof.for_part())?;

        let is_from_setup = *start.position() == variant.start();
        let baseline = if is_from_setup { parent } else { Some(variant) };
        let [evaluation, for_baseline] = self.evaluations(variant, baseline);
        let share = baseline.map_or(1.0, |_| SHARE_FOR_OWN_GAMES);
        let mut idle_settings = IdleSetting::before_any_game(variant, parent);
        let surveyor = Surveyor {
            evaluation,
            seed: self.seed,
            deepest: DEEPEST,
            progress: progress.within(progress.time_left().unwrap_or_default().mul_f64(share)),
            watch: &mut |game| idle_settings.retain(|setting| !setting.has_decided(game)),
        };
        let survey = surveyor.survey(start.clone())?;
        let survey_of = |other: &Variant| {
            let surveyor = Surveyor {
                evaluation: for_baseline,
                seed: self.seed,
                deepest: survey.rungs.last().map_or(0, |rung| rung.depth),
                progress: progress.clone(),
                watch: &mut |_| {},
            };
            surveyor.survey(Game::new(other.start()))
        };
        if survey.games() == 0 {
            idle_settings.clear();
        }
        Ok(Judgement {
            proof,
            baseline: baseline.map(survey_of).transpose()?,
            survey,
            idle_settings,
        })
    }

    /// A trained engine draws more than an untrained one, so neither variant gets built-in weights
    /// unless both do.
    fn evaluations(&self, variant: &Variant, baseline: Option<&Variant>) -> [Evaluation; 2] {
        let Some(baseline) = baseline.filter(|it| !it.plays_as(variant)) else {
            return [self.evaluation.clone(), self.evaluation.clone()];
        };
        let is_trained = |variant| Weights::built_in(variant).is_some();
        match &self.evaluation {
            Evaluation::Trained(_) => [self.evaluation.clone(), Evaluation::Usual],
            Evaluation::Usual if is_trained(variant) && is_trained(baseline) => Default::default(),
            _ => [Evaluation::HandMade, Evaluation::HandMade],
        }
    }
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        let mover = self.survey.start.position().side_to_move();
        match self.proof.proved() {
            Proved::Win => Verdict::ForcedWin(mover),
            Proved::Loss => Verdict::ForcedWin(mover.opponent()),
            Proved::Draw => Verdict::ForcedDraw,
            _ => self
                .survey
                .main_rung()
                .map_or(Verdict::Unclear, Verdict::of_games),
        }
    }
}

impl Verdict {
    fn of_games(rung: &Rung) -> Self {
        let first = rung.summary.first_player;
        let Some(Estimate { value, low, high }) = rung.summary.first_player_score() else {
            return Self::Unclear;
        };
        if low > 0.5 && value > 0.5 + LEAST_EDGE {
            Self::Favours(first)
        } else if high < 0.5 && value < 0.5 - LEAST_EDGE {
            Self::Favours(first.opponent())
        } else if low > 0.5 - MOST_HIDDEN_EDGE && high < 0.5 + MOST_HIDDEN_EDGE {
            Self::Balanced
        } else {
            Self::Unclear
        }
    }

    #[cfg(feature = "cli")]
    pub fn word(self) -> &'static str {
        match self {
            Self::ForcedWin(_) => "forced-win",
            Self::ForcedDraw => "forced-draw",
            Self::Favours(_) => "unbalanced",
            Self::Balanced => "balanced",
            Self::Unclear => "unclear",
        }
    }

    #[cfg(feature = "cli")]
    pub fn favours(self) -> Option<Side> {
        match self {
            Self::ForcedWin(side) | Self::Favours(side) => Some(side),
            Self::ForcedDraw | Self::Balanced | Self::Unclear => None,
        }
    }
}
