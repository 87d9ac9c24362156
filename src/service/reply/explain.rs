//! What `why` and `diff` find.

use serde::Serialize;

use super::{Move, texts};
use crate::{
    diagnostics::Result,
    explain::{self, Finding, Ruling},
};

#[derive(Clone, Debug, Serialize)]
pub struct Why {
    pub legal: bool,
    pub setting: Option<String>,
    pub message: String,
    #[serde(flatten)]
    pub rule: Option<RuleLine>,
}

/// Where the rule that forbids a move is stated.
#[derive(Clone, Debug, Serialize)]
pub struct RuleLine {
    pub file: Option<String>,
    pub line: Option<usize>,
}

impl From<&Ruling> for Why {
    fn from(ruling: &Ruling) -> Self {
        match ruling {
            Ruling::Legal(legal) => {
                let message = match legal.effect_clause() {
                    clause if clause.is_empty() => format!("{legal} is legal"),
                    clause => format!("{legal}{clause}, is legal"),
                };
                Self {
                    legal: true,
                    setting: None,
                    message,
                    rule: None,
                }
            }
            Ruling::Illegal(refusal) => Self {
                legal: false,
                setting: refusal.setting().map(str::to_owned),
                message: refusal.reason().to_owned(),
                rule: Some(RuleLine {
                    file: refusal.diagnostic().file().map(str::to_owned),
                    line: refusal.diagnostic().line(),
                }),
            },
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Difference {
    pub settings: Vec<SettingDifference>,
    pub witness: Option<Witness>,
    pub finding: &'static str,
    /// The second variant was taken as a mirror shows it.
    pub mirrored: bool,
    pub message: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SettingDifference {
    pub setting: String,
    pub a: String,
    pub b: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Witness {
    pub fen: String,
    /// The position as the second variant has it.
    pub fen_b: String,
    pub start: String,
    pub line: Vec<String>,
    pub only_a: Vec<Move>,
    pub only_b: Vec<Move>,
}

impl Difference {
    pub fn new(difference: &explain::Difference) -> Result<Self> {
        let settings = difference.settings().iter().map(|setting| {
            let [a, b] = setting.values().map(str::to_owned);
            SettingDifference {
                setting: setting.name().to_owned(),
                a,
                b,
            }
        });
        Ok(Self {
            settings: settings.collect(),
            witness: difference.witness().map(Witness::new).transpose()?,
            finding: match difference.finding {
                Finding::Witness(_) => "witness",
                Finding::SameMoveRules => "same-move-rules",
                Finding::DifferentBoards => "different-boards",
                Finding::NoneFound(_) => "none-found",
            },
            mirrored: difference.is_mirrored,
            message: difference.to_string(),
        })
    }
}

impl Witness {
    fn new(witness: &explain::Witness) -> Result<Self> {
        let game = witness.game();
        let [only_a, only_b] = witness
            .moves_only_in()
            .map(|moves| moves.iter().map(Move::from).collect());
        Ok(Self {
            fen: game.position().fen(),
            fen_b: witness
                .other_position
                .as_ref()
                .unwrap_or(game.position())
                .fen(),
            start: game.start().fen(),
            line: texts(game.routes()?),
            only_a,
            only_b,
        })
    }
}
