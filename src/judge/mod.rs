//! A verdict on a variant: a proof if one can be had, and what engine games show.

mod idle;
mod sentences;
mod skill;
mod survey;
mod trend;
mod verdict;

use std::time::Duration;

pub(crate) use idle::IdleSetting;
use survey::Surveyor;
pub(crate) use survey::{DEPTH_STEP, Rung, Survey};
pub(crate) use verdict::Verdict;

use crate::{
    Game, Progress, Variant,
    diagnostics::Result,
    engine::Evaluation,
    solve::{Answer, Proved, Solver},
};

const USUAL_TIME: Duration = Duration::from_secs(60);
const DEEPEST: u32 = 16;
/// Of all the time.
const SHARE_FOR_PROOF: f64 = 0.25;
/// With no limit on time, the proof stops at this, which takes a few seconds.
const POSITIONS_FOR_PROOF: usize = 1_000_000;
/// Of the time for games, where there is something to compare with.
const SHARE_FOR_OWN_GAMES: f64 = 0.55;

/// These are the options of a judgement. With a depth and no time, it is the same on any machine.
pub(crate) struct Judge {
    /// With none, it is a minute, unless there is a depth.
    pub time: Option<Duration>,
    /// The deepest search. With none, the time decides.
    pub depth: Option<u32>,
    /// At each depth.
    pub games: Option<u64>,
    /// What to compare with, in place of the parent.
    pub against: Option<Variant>,
    pub seed: u64,
    pub evaluation: Evaluation,
}

pub(crate) struct Judgement {
    pub proof: Answer,
    pub survey: Survey,
    /// Of the variant to compare with. Unless that is named, it is the parent; or if the game does
    /// not start from the setup, its own variant from there.
    pub baseline: Option<Survey>,
    /// The one that played all the games.
    #[cfg(feature = "cli")]
    pub evaluation: Evaluation,
    /// A variant that was not compared, since the weights are not for it.
    left_out: Option<Variant>,
    pub idle_settings: Vec<IdleSetting>,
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
        let time = self.time.or(self.depth.is_none().then_some(USUAL_TIME));
        let progress = &progress.within(time.unwrap_or(Duration::MAX));
        progress.follow_clock();
        let (baseline, left_out) = self.baseline(start, parent);
        let compared: Vec<&Variant> = baseline.into_iter().chain([variant]).collect();
        let evaluation = self.evaluation.clone().shared_by(&compared)?;
        let proof = try_for_proof(start, time.is_some(), progress)?;

        let mut idle_settings = IdleSetting::before_any_game(variant, parent);
        let surveyor = Surveyor {
            evaluation: evaluation.clone(),
            seed: self.seed,
            deepest: self.depth.unwrap_or(DEEPEST),
            follows_clock: self.depth.is_none(),
            games: self.games,
            progress: progress.share_of_time(baseline.map_or(1.0, |_| SHARE_FOR_OWN_GAMES)),
            watch: &mut |game| IdleSetting::strike_off(&mut idle_settings, game, progress),
        };
        let survey = surveyor.survey(start)?;
        let survey_of = |(other, deepest): (&Variant, &Rung)| {
            let surveyor = Surveyor {
                evaluation: evaluation.clone(),
                seed: self.seed,
                deepest: deepest.depth,
                follows_clock: self.depth.is_none(),
                games: self.games,
                progress: progress.clone(),
                watch: &mut |_| Ok(()),
            };
            surveyor.survey(&Game::new(other.start()))
        };
        let baseline = baseline
            .zip(survey.rungs.last())
            .map(survey_of)
            .transpose()?;
        if survey.telling_rungs().next().is_none() {
            idle_settings.clear();
        }
        Ok(Judgement {
            proof,
            survey,
            baseline,
            #[cfg(feature = "cli")]
            evaluation,
            left_out: left_out.cloned(),
            idle_settings,
        })
    }

    /// Gives the variant to compare with, or else the one that the weights keep from being that.
    fn baseline<'a>(
        &'a self,
        start: &'a Game,
        parent: Option<&'a Variant>,
    ) -> (Option<&'a Variant>, Option<&'a Variant>) {
        let is_from_setup = *start.position() == start.variant().start();
        let is_refused = |it: &&Variant| self.evaluation.clone().shared_by(&[it]).is_err();
        match &self.against {
            Some(named) => (Some(named), None),
            None if !is_from_setup => (Some(start.variant()), None),
            None => (
                parent.filter(|it| !is_refused(it)),
                parent.filter(is_refused),
            ),
        }
    }
}

fn try_for_proof(start: &Game, is_timed: bool, progress: &Progress) -> Result<Answer> {
    let solver = Solver {
        positions: if is_timed {
            usize::MAX
        } else {
            POSITIONS_FOR_PROOF
        },
        proves_moves: false,
        ..Solver::USUAL
    };
    progress.set_note("trying for a proof".to_owned());
    solver.solve(start, &progress.share_of_time(SHARE_FOR_PROOF).for_part())
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        let mover = self.survey.start.position().side_to_move();
        match (self.proof.proved(), self.survey.main_rung()) {
            (Proved::Win, _) => Verdict::ForcedWin(mover),
            (Proved::Loss, _) => Verdict::ForcedWin(mover.opponent()),
            (Proved::Draw, _) => Verdict::ForcedDraw,
            (_, Some(rung)) => Verdict::of_games(&rung.summary),
            (_, None) => Verdict::Unclear,
        }
    }
}
