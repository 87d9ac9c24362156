//! Tries many changes of a variant's rules against each other, to find the best.
//!
//! ```
//! use draughtsman::explore::{Options, VariedSetting, explore};
//! use draughtsman::{Progress, Variant};
//!
//! let spanish = Variant::bundled("spanish")?;
//! let mut options = Options::default();
//! options.varied = vec![VariedSetting::read("king.landing=anywhere,behind", &spanish)?];
//! (options.games, options.depth) = (Some(100), 2);
//!
//! let exploration = explore(&spanish, &options, &Progress::new())?;
//! let best = &exploration.candidates()[0];
//! assert_eq!(best.settings(), [("king.landing".to_owned(), "behind".to_owned())]);
//! # Ok::<(), draughtsman::Error>(())
//! ```

mod aim;
mod alike;
mod candidate;
mod effects;
mod field;
mod games;
mod race;
mod sentences;
mod tally;
mod varied_setting;

use std::time::Duration;

pub use aim::Aim;
pub(crate) use aim::FAIR;
pub use candidate::Candidate;
pub use effects::{Effect, Gap, Shift};
use field::Field;
pub use field::{LeftOut, MAX_CANDIDATES};
use race::Race;
pub use varied_setting::VariedSetting;

use crate::{Progress, Shard, Variant, arena::USUAL_SEED, diagnostics::Result, engine::Evaluation};

const USUAL_TIME: Duration = Duration::from_secs(60);
/// Finding the candidates that play alike may take this share of the time.
const SHARE_FOR_MERGING: f64 = 0.25;

/// These options say what is tried, and for how long. With a number of games and no time, the
/// result is the same on any machine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Every combination of these is tried. With none, each single change of a setting is.
    pub varied: Vec<VariedSetting>,
    /// Says what makes one candidate better than another.
    pub aim: Aim,
    /// It takes about this long. With none it takes a minute, unless the games are counted.
    pub time: Option<Duration>,
    /// No more games than this are played in all.
    pub games: Option<u64>,
    /// Each move is searched to this depth. The default is 6.
    pub depth: u32,
    /// Decides the openings. The default is 1.
    pub seed: u64,
    /// Only this part of the candidates is tried, beside the reference.
    pub shard: Shard,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            varied: Vec::new(),
            aim: Aim::default(),
            time: None,
            games: None,
            depth: 6,
            seed: USUAL_SEED,
            shard: Shard::WHOLE,
        }
    }
}

/// An exploration is the candidates in their order of merit, with what their games show.
#[derive(Clone, Debug)]
pub struct Exploration {
    variant: Variant,
    aim: Aim,
    depth: u32,
    evaluation: Evaluation,
    candidates: Vec<Candidate>,
    /// The others are compared with this one, which another shard may list.
    reference: Candidate,
    effects: Vec<Effect>,
    left_out: Vec<LeftOut>,
    /// A difference is beyond chance at this many standard errors.
    threshold: f64,
}

/// Plays the candidates on rayon's current thread pool, and ranks them. If `progress` is cancelled,
/// it ranks them by the games so far.
///
/// It fails if there are more than [`MAX_CANDIDATES`] combinations, if a value is in no
/// combination that makes a game, or if there are too few games to give each candidate some.
pub fn explore(variant: &Variant, options: &Options, progress: &Progress) -> Result<Exploration> {
    let time = options
        .time
        .or(options.games.is_none().then_some(USUAL_TIME));
    let (unlimited, progress) = (progress, &progress.within(time.unwrap_or(Duration::MAX)));
    if options.games.is_none() {
        progress.follow_clock();
    }
    // Every shard must cut the same list, however fast its machine is.
    let is_whole = options.shard == Shard::WHOLE;
    let merging = if is_whole {
        progress.share_of_time(SHARE_FOR_MERGING)
    } else {
        unlimited.clone()
    };
    let Field {
        mut candidates,
        left_out,
        lists_reference,
    } = Field::new(variant, options, &merging)?;
    let variants = Vec::from_iter(candidates.iter().map(Candidate::variant));
    let evaluation = Evaluation::BuiltIn.shared_by(&variants)?;
    let has_work = lists_reference || candidates.len() > 1;
    let race = Race::new(&mut candidates, options, &evaluation)?;
    let threshold = race.threshold;
    if has_work {
        race.run(progress)?;
    }

    // A shard has only some of the combinations that an effect is the mean of.
    let effects = match is_whole || options.varied.is_empty() {
        true => effects::of_settings(variant, &candidates, options, threshold),
        false => Vec::new(),
    };
    let reference = candidates[0].clone();
    for candidate in &mut candidates {
        candidate.compare_with(&reference, options.aim, threshold);
    }
    candidates.drain(..usize::from(!lists_reference));
    options.aim.rank(&mut candidates);
    Ok(Exploration {
        variant: variant.clone(),
        aim: options.aim,
        depth: options.depth,
        evaluation,
        candidates,
        reference,
        effects,
        left_out,
        threshold,
    })
}

impl Exploration {
    /// Gives the variant whose rules were changed.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Gives the aim by which the candidates are ranked.
    pub fn aim(&self) -> Aim {
        self.aim
    }

    /// Lists the candidates, the best first.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// Gives the candidate that the others are compared with: the variant as it is if that was
    /// tried, and otherwise the first combination.
    pub fn reference(&self) -> &Candidate {
        &self.reference
    }

    /// Lists what each value does by itself, over all the values of the other settings. A shard of
    /// combinations has none.
    pub fn effects(&self) -> &[Effect] {
        &self.effects
    }

    /// Lists the effects that a report shows. Of single changes, those are the ones beyond chance.
    pub(crate) fn notable_effects(&self) -> Vec<&Effect> {
        let has_combinations = !self.reference.settings().is_empty();
        let is_notable = |it: &&Effect| has_combinations || !it.shift.beyond_chance().is_empty();
        self.effects.iter().filter(is_notable).collect()
    }

    /// Lists the combinations that make no game.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.left_out
    }

    /// Gives the evaluation that played all the games.
    pub fn evaluation(&self) -> &Evaluation {
        &self.evaluation
    }
}
