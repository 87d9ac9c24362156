//! Answers requests about a game's next move.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    Request, Workspace,
    editing::Problem,
    game_state::{GameState, key},
};
use crate::{
    diagnostics::Result,
    engine::{Level, Options},
    explain::{Ruling, why},
};

const MOVE_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct WhyRequest {
    pub state: GameState,
    pub text: String,
}

/// The reply has a legal move's key, or else the reason that the move is refused.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct WhyReply {
    pub key: Option<String>,
    pub refusal: Option<Problem>,
}

impl Request for WhyRequest {
    type Reply = WhyReply;

    fn answer(self, _: &Workspace) -> Result<WhyReply> {
        let game = self.state.game()?;
        let variant = game.variant();
        Ok(match why(game.position(), &self.text)? {
            Ruling::Legal(legal) => WhyReply {
                key: Some(key(&legal)),
                refusal: None,
            },
            Ruling::Illegal(refusal) => {
                let problem = Problem::new(refusal.diagnostic(), &variant.resolved().source);
                WhyReply {
                    key: None,
                    refusal: Some(problem),
                }
            }
        })
    }
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Think {
    pub state: GameState,
    pub level: u8,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct EngineMove {
    pub key: String,
}

impl Request for Think {
    type Reply = EngineMove;

    fn answer(self, workspace: &Workspace) -> Result<EngineMove> {
        let game = self.state.game()?;
        let level = Level(self.level);
        let variant = game.variant();
        let mut engine = level
            .engine(
                variant,
                Options::default().with_seed(fastrand::u64(..)),
                &workspace.evaluation(variant),
            )?
            .with_tablebases(&workspace.tablebases)?;
        let found = engine.search(&game, level.limits(MOVE_TIME))?;
        Ok(EngineMove {
            key: key(&game.position().route(&found.best_move())?),
        })
    }
}
