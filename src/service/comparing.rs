//! Compares a draft with another variant.

use serde::{Deserialize, Serialize};

use super::{
    Request, Workspace,
    game_state::{key, with_own_names},
    parents::Parents,
    reply,
};
use crate::{
    Game, Progress, Variant,
    diagnostics::Result,
    explain::{diff, settings_that_differ},
};

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Compare {
    pub rules: String,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<Parents>", optional))]
    pub parents: Parents,
    /// Names a bundled variant. The default is the parent, or else the nearest bundled variant.
    pub other: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Comparison {
    #[serde(flatten)]
    pub difference: reply::Difference,
    /// Gives the other variant's title.
    pub other: String,
    /// This game ends in the witness.
    pub game: Option<WitnessGame>,
}

/// A witness game is the way to a witness, as a client keeps a game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct WitnessGame {
    /// The FEN is `None` for the draft's own start.
    pub fen: Option<String>,
    pub moves: Vec<String>,
}

impl Request for Compare {
    type Reply = Comparison;

    fn answer(self, _: &Workspace) -> Result<Comparison> {
        let draft = self.parents.variant(&self.rules)?;
        let other = match (self.other, draft.parent(&self.parents.files())) {
            (Some(name), _) => Variant::bundled(&name)?,
            (None, Some(parent)) => parent?,
            (None, None) => nearest_bundled(&draft).clone(),
        };
        let found = diff(&draft, &other, &Progress::new())?;
        let mut difference = reply::Difference::new(&found)?;
        // The board has the draft's notation, whatever the other's is.
        let others_sign = other.notation().capture_sign;
        let own_sign = draft.notation().capture_sign.to_string();
        if let Some(witness) = &mut difference.witness {
            let moves = witness.only_a.iter_mut().chain(&mut witness.only_b);
            for text in moves.map(|it| &mut it.text).chain(&mut witness.line) {
                *text = with_own_names(&draft, text).replace(others_sign, &own_sign);
            }
        }
        let game = found.witness().map(|it| WitnessGame::of(it.game()));
        Ok(Comparison {
            difference,
            other: other.title().to_owned(),
            game: game.transpose()?,
        })
    }
}

impl WitnessGame {
    fn of(game: &Game) -> Result<Self> {
        let start = game.start();
        Ok(Self {
            fen: (start != game.variant().start()).then(|| start.fen()),
            moves: game.routes()?.iter().map(key).collect(),
        })
    }
}

/// Gives the one that differs in the fewest settings, of those with the same board if any has it.
fn nearest_bundled(draft: &Variant) -> &Variant {
    let distance = |other: &&Variant| {
        let settings = settings_that_differ([draft, other]);
        (!draft.layout().agrees_with(other.layout()), settings.len())
    };
    let nearest = Variant::all_bundled().iter().min_by_key(distance);
    nearest.unwrap_or(draft)
}
