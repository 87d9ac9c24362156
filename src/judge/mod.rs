//! Judges a variant: by a proof if one can be had, and by what engine games show.
//!
//! ```
//! use draughtsman::judge::{Options, Verdict, judge};
//! use draughtsman::{Game, Progress, Side, Variant};
//!
//! let position = Variant::bundled("english")?.position("W:WK10,K11:BK1")?;
//! let mut options = Options::default();
//! (options.depth, options.games) = (Some(1), Some(4));
//!
//! let judgement = judge(&Game::new(position), &options, &Progress::new())?;
//! assert_eq!(judgement.verdict(), Verdict::ForcedWin(Side::White));
//! # Ok::<(), draughtsman::Error>(())
//! ```

mod idle;
mod sentences;
mod skill;
mod survey;
mod trend;
mod verdict;

use std::time::Duration;

pub use idle::IdleSetting;
use survey::Surveyor;
pub use survey::{DEPTH_STEP, DepthSample, Survey};
pub use verdict::Verdict;

use crate::{
    Game, Progress, Variant,
    arena::USUAL_SEED,
    diagnostics::Result,
    engine::{Evaluation, MAX_DEPTH},
    solve::{self, Proved, Solution},
    tablebase::Tablebases,
};

const USUAL_TIME: Duration = Duration::from_secs(60);
const DEEPEST: u32 = 16;
/// The proof may take this share of all the time.
const SHARE_FOR_PROOF: f64 = 0.25;
/// With no limit on time, the proof stops at this, which takes a few seconds.
const POSITIONS_FOR_PROOF: usize = 1_000_000;
/// The variant's own games take this share of the time for games, if there is a baseline.
const SHARE_FOR_OWN_GAMES: f64 = 0.55;

/// These options say how a variant is judged. With a depth and no time, the verdict is the same on
/// any machine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Judging takes about this long. With none it takes a minute, unless there is a depth.
    pub time: Option<Duration>,
    /// Sets the deepest search. With none, the time decides.
    pub depth: Option<u32>,
    /// This many games are played at each depth. The default is 200, and more at the last if there
    /// is time.
    pub games: Option<u64>,
    /// Holds the variant's [parent](Variant::parent), with which it is compared.
    pub parent: Option<Variant>,
    /// Names a variant to compare with, in place of the parent.
    pub against: Option<Variant>,
    /// Decides the openings. The default is 1.
    pub seed: u64,
    /// All the games use this evaluation, if it serves both variants.
    pub evaluation: Evaluation,
    /// The proof uses these files. So do the games, if there are files for both variants.
    pub tablebases: Tablebases,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            time: None,
            depth: None,
            games: None,
            parent: None,
            against: None,
            seed: USUAL_SEED,
            evaluation: Evaluation::BuiltIn,
            tablebases: Tablebases::default(),
        }
    }
}

/// A judgement is a verdict with its evidence.
#[derive(Debug)]
pub struct Judgement {
    /// Holds what a short search has proved of the start.
    pub proof: Solution,
    /// Holds the variant's own games.
    pub survey: Survey,
    /// Holds the games of the variant that it is compared with. Unless one is named, that is the
    /// parent; or if the game does not start from the setup, its own variant from there.
    pub baseline: Option<Survey>,
    /// Holds the evaluation that played all the games.
    pub evaluation: Evaluation,
    /// Lists the settings that decided nothing in any game.
    pub idle_settings: Vec<IdleSetting>,
    /// Holds the parent if it was not compared, because the weights are not for it.
    left_out: Option<Variant>,
}

/// Judges the game from where `start` stands, on rayon's current thread pool. If `progress` is
/// cancelled, it judges by what it has. It fails if the rules have ended `start`.
pub fn judge(start: &Game, options: &Options, progress: &Progress) -> Result<Judgement> {
    let (start, parent) = (&start.clone().unless_over()?, options.parent.as_ref());
    let variant = start.variant();
    let time = options
        .time
        .or(options.depth.is_none().then_some(USUAL_TIME));
    let progress = &progress.within(time.unwrap_or(Duration::MAX));
    progress.follow_clock();
    let (baseline, left_out) = options.baseline(start, parent);
    let compared: Vec<&Variant> = baseline.into_iter().chain([variant]).collect();
    let evaluation = options.evaluation.clone().shared_by(&compared)?;
    let tablebases = options.tablebases.shared_by(&compared)?;
    let proof = try_for_proof(start, time.is_some(), &options.tablebases, progress)?;

    let mut idle_settings = IdleSetting::before_any_game(variant, parent);
    let surveyor = Surveyor {
        evaluation: evaluation.clone(),
        tablebases: &tablebases,
        seed: options.seed,
        deepest: options.depth.map_or(DEEPEST, |it| it.clamp(1, MAX_DEPTH)),
        follows_clock: options.depth.is_none(),
        games: options.games,
        progress: progress.share_of_time(baseline.map_or(1.0, |_| SHARE_FOR_OWN_GAMES)),
        watch: &mut |game| IdleSetting::strike_off(&mut idle_settings, game, progress),
    };
    let survey = surveyor.survey(start)?;
    let survey_of = |(other, deepest): (&Variant, &DepthSample)| {
        let surveyor = Surveyor {
            evaluation: evaluation.clone(),
            tablebases: &tablebases,
            seed: options.seed,
            deepest: deepest.depth,
            follows_clock: options.depth.is_none(),
            games: options.games,
            progress: progress.clone(),
            watch: &mut |_| Ok(()),
        };
        surveyor.survey(&Game::new(other.start()))
    };
    let baseline = baseline
        .zip(survey.samples.last())
        .map(survey_of)
        .transpose()?;
    if survey.telling_samples().next().is_none() {
        idle_settings.clear();
    }
    Ok(Judgement {
        proof,
        survey,
        baseline,
        evaluation,
        left_out: left_out.cloned(),
        idle_settings,
    })
}

impl Options {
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

fn try_for_proof(
    start: &Game,
    is_timed: bool,
    tablebases: &Tablebases,
    progress: &Progress,
) -> Result<Solution> {
    let options = solve::Options {
        positions: if is_timed {
            usize::MAX
        } else {
            POSITIONS_FOR_PROOF
        },
        proves_moves: false,
        ..solve::Options::default()
    };
    progress.set_note("trying for a proof".to_owned());
    solve::solve_with(
        start,
        &options,
        tablebases,
        &progress.share_of_time(SHARE_FOR_PROOF).for_part(),
    )
}

impl Judgement {
    /// Gives the verdict, which rests on the proof if there is one.
    pub fn verdict(&self) -> Verdict {
        let mover = self.survey.start.position().side_to_move();
        match (self.proof.proved(), self.survey.main_sample()) {
            (Proved::Win, _) => Verdict::ForcedWin(mover),
            (Proved::Loss, _) => Verdict::ForcedWin(mover.opponent()),
            (Proved::Draw, _) => Verdict::ForcedDraw,
            (_, Some(sample)) => Verdict::of_games(&sample.summary),
            (_, None) => Verdict::Unclear,
        }
    }
}
