//! Describes what `judge` finds.

use serde::Serialize;

use super::{SolvedLine, Standing, evaluation_name};
use crate::{
    diagnostics::Result,
    judge::{self, DEPTH_STEP},
    rules::Choice,
    service::reply::Summary,
};

#[derive(Clone, Debug, Serialize)]
pub struct Judgement {
    pub verdict: &'static str,
    /// Names the side that wins by force, or else scores more.
    pub favours: Option<&'static str>,
    pub sentences: Vec<String>,
    pub proof: SolvedLine,
    /// The engine used this evaluation in all the games.
    pub evaluation: &'static str,
    #[serde(flatten)]
    pub survey: Survey,
    pub idle_settings: Vec<IdleSetting>,
    pub parent: Option<Survey>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Survey {
    pub variant: String,
    pub depths: Vec<DepthSample>,
    /// The deepest search that was measured gains this much over the shallowest.
    pub skill_elo: Option<f64>,
    /// Gives the depths of those two searches.
    pub skill_depths: Option<[u32; 2]>,
}

#[derive(Clone, Debug, Serialize)]
pub struct DepthSample {
    pub depth: u32,
    #[serde(flatten)]
    pub summary: Summary,
    pub against_shallower: Option<Standing>,
}

#[derive(Clone, Debug, Serialize)]
pub struct IdleSetting {
    pub setting: String,
    pub value: String,
    pub inherited: bool,
}

impl Judgement {
    pub(crate) fn new(judgement: &judge::Judgement) -> Result<Self> {
        let idle = judgement.idle_settings.iter().map(|idle| IdleSetting {
            setting: idle.name(),
            value: idle.value.clone(),
            inherited: idle.is_inherited,
        });
        Ok(Self {
            verdict: judgement.verdict().word(),
            favours: judgement.verdict().favours().map(Choice::word),
            sentences: judgement.sentences()?,
            proof: SolvedLine::new(&judgement.proof)?,
            evaluation: evaluation_name(&judgement.evaluation),
            survey: Survey::new(&judgement.survey),
            idle_settings: idle.collect(),
            parent: judgement.baseline.as_ref().map(Survey::new),
        })
    }
}

impl Survey {
    fn new(survey: &judge::Survey) -> Self {
        let variant = survey.start.variant().name();
        let sample = |sample: &judge::DepthSample| {
            let names = [0, DEPTH_STEP].map(|less| sample.depth.saturating_sub(less));
            let names = names.map(|it| format!("depth={it}"));
            let standing = Some(&sample.against_shallower).filter(|it| it.games() > 0);
            DepthSample {
                depth: sample.depth,
                summary: Summary::new(variant, &sample.summary),
                against_shallower: standing
                    .map(|it| Standing::new(variant, [&names[0], &names[1]], it)),
            }
        };
        Self {
            variant: variant.to_owned(),
            depths: survey.samples.iter().map(sample).collect(),
            skill_elo: survey.skill_depths().map(|depths| survey.elo_over(&depths)),
            skill_depths: survey.skill_depths().map(|it| it.into_inner().into()),
        }
    }
}
