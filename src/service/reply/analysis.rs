//! What `perft`, `best`, `why` and `diff` find.

use serde::Serialize;
use web_time::Instant;

use super::{Move, texts};
use crate::{
    Position, Progress,
    engine::SearchResult,
    explain::{self, Finding, Ruling},
    perft::Perft,
    text::Result,
};

#[derive(Clone, Debug, Serialize)]
pub struct Count {
    pub depth: u32,
    pub leaves: u128,
    pub seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub divide: Option<Vec<Branch>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Branch {
    pub text: String,
    pub leaves: u128,
    /// The position after the move.
    pub fen: String,
}

impl Count {
    pub fn whole(
        perft: &Perft,
        position: &Position,
        depth: u32,
        progress: &Progress,
    ) -> Result<Self> {
        let started = Instant::now();
        let leaves = perft.count(position, depth, progress)?;
        Ok(Self {
            depth,
            leaves,
            seconds: started.elapsed().as_secs_f64(),
            divide: None,
        })
    }

    /// With the count under each first move.
    pub fn divided(
        perft: &Perft,
        position: &Position,
        depth: u32,
        progress: &Progress,
    ) -> Result<Self> {
        if depth == 0 {
            return Self::whole(perft, position, depth, progress);
        }
        let started = Instant::now();
        let branches = perft.divide(position, depth, progress)?;
        let seconds = started.elapsed().as_secs_f64();
        let leaves = branches.iter().map(|branch| branch.leaves).sum();
        let divide = branches.iter().map(|branch| Branch {
            text: branch.first.to_string(),
            leaves: branch.leaves,
            fen: branch.first.position_after().fen(),
        });
        Ok(Self {
            depth,
            leaves,
            seconds,
            divide: Some(divide.collect()),
        })
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Best {
    #[serde(rename = "move")]
    pub best_move: Move,
    pub score: i32,
    pub plies_to_end: Option<i32>,
    pub depth: u32,
    pub nodes: u64,
    pub line: Vec<String>,
}

impl Best {
    pub fn new(found: &SearchResult) -> Result<Self> {
        let line = found.line()?;
        Ok(Self {
            best_move: Move::from(&line[0]),
            score: found.score().hundredths(),
            plies_to_end: found.score().plies_to_end(),
            depth: found.depth(),
            nodes: found.nodes(),
            line: texts(line),
        })
    }
}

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
            start: game.start().fen(),
            line: texts(game.moves()?),
            only_a,
            only_b,
        })
    }
}
