//! Describes how two variants differ.

use serde::Serialize;

use super::{Move, texts};
use crate::{
    diagnostics::Result,
    explain::{self, Finding},
};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Difference {
    pub settings: Vec<SettingDifference>,
    pub witness: Option<Witness>,
    pub finding: &'static str,
    /// The second variant was taken as a mirror shows it.
    pub mirrored: bool,
    pub message: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SettingDifference {
    pub setting: String,
    pub a: String,
    pub b: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Witness {
    pub fen: String,
    /// Gives the position as the second variant has it.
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
            finding: match &difference.finding {
                Finding::Witness(witness) if witness.is_of_results() => "same-move-rules",
                Finding::Witness(_) => "witness",
                Finding::SameMoveRules => "same-move-rules",
                Finding::DifferentBoards => "different-boards",
                Finding::DifferentPieces | Finding::NoneFound(_) => "none-found",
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
