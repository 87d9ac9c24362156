//! Describes what `why` finds.

use serde::Serialize;

use crate::explain::Ruling;

#[derive(Clone, Debug, Serialize)]
pub struct Why {
    pub legal: bool,
    pub setting: Option<String>,
    pub message: String,
    #[serde(flatten)]
    pub rule: Option<RuleLine>,
}

/// A rule line says where the rule that forbids a move is stated.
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
