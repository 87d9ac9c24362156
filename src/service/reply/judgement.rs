//! What `judge` finds.

use serde::Serialize;

use super::{SolvedLine, Standing, Summary};
use crate::{
    arena::doubts_about_games,
    diagnostics::Result,
    judge::{self, DEPTH_STEP},
    rules::Choice,
};

#[derive(Clone, Debug, Serialize)]
pub struct Judgement {
    pub verdict: &'static str,
    /// The side that wins by force, or else scores more.
    pub favours: Option<&'static str>,
    pub sentences: Vec<String>,
    pub proof: SolvedLine,
    /// The engine's, in all the games.
    pub evaluation: &'static str,
    #[serde(flatten)]
    pub survey: Survey,
    pub idle_settings: Vec<IdleSetting>,
    pub parent: Option<Survey>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Survey {
    pub variant: String,
    pub depths: Vec<Rung>,
    /// What the deepest search that was measured gains over the shallowest.
    pub skill_elo: Option<f64>,
    /// The depths of those two.
    pub skill_depths: Option<[u32; 2]>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Rung {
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
            setting: idle.key.to_string(),
            value: idle.value.clone(),
            inherited: idle.is_inherited,
        });
        Ok(Self {
            verdict: judgement.verdict().word(),
            favours: judgement.verdict().favours().map(Choice::word),
            sentences: judgement.sentences()?,
            proof: SolvedLine::new(&judgement.proof, &judgement.survey.start)?,
            evaluation: judgement.evaluation.word(),
            survey: Survey::new(&judgement.survey),
            idle_settings: idle.collect(),
            parent: judgement.baseline.as_ref().map(Survey::new),
        })
    }
}

impl Survey {
    fn new(survey: &judge::Survey) -> Self {
        let variant = survey.start.variant().name();
        let rung = |rung: &judge::Rung| {
            let names = [0, DEPTH_STEP].map(|less| rung.depth.saturating_sub(less));
            let names = names.map(|it| format!("depth={it}"));
            let standing = Some(&rung.against_shallower).filter(|it| it.games() > 0);
            Rung {
                depth: rung.depth,
                summary: Summary::new(variant, &rung.summary, &doubts_about_games(&rung.summary)),
                against_shallower: standing
                    .map(|it| Standing::new(variant, [&names[0], &names[1]], it)),
            }
        };
        Self {
            variant: variant.to_owned(),
            depths: survey.rungs.iter().map(rung).collect(),
            skill_elo: survey.skill_depths().map(|depths| survey.elo_over(&depths)),
            skill_depths: survey.skill_depths().map(|it| it.into_inner().into()),
        }
    }
}
