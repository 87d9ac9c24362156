//! Describes what `match` and `train` find.

use serde::Serialize;

use crate::{arena, service::reply::Estimate};

/// A standing gives the results of a match, for the first player.
#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    pub variant: String,
    pub players: [String; 2],
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub score: Option<Estimate>,
    pub elo: Option<f64>,
    pub unfinished: u64,
    pub repeated: u64,
    pub streaks_cleared: u64,
    pub seconds_per_move: [f64; 2],
    pub forfeits: Vec<Forfeit>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Forfeit {
    pub game: u64,
    pub player: &'static str,
    pub reason: String,
    pub fen: String,
    #[serde(rename = "move")]
    pub illegal_move: Option<String>,
    pub why: Option<String>,
    pub said: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Trained {
    pub file: String,
    pub games: u64,
    /// Says whether the closing match shows a gain beyond chance.
    pub is_gain: bool,
    #[serde(rename = "match")]
    pub closing_match: Option<Standing>,
}

impl Forfeit {
    fn new(forfeit: &arena::Forfeit) -> Self {
        let illegal = forfeit.foul.illegal_move.as_ref();
        Self {
            game: forfeit.game + 1,
            player: arena::PLAYERS[forfeit.entrant],
            reason: forfeit.foul.deed.clone(),
            fen: forfeit.fen.clone(),
            illegal_move: illegal.map(|it| it.text.clone()),
            why: illegal.map(|it| it.why.clone()),
            said: forfeit.foul.said.clone(),
        }
    }
}

impl Standing {
    pub(crate) fn new(variant: &str, players: [&str; 2], standing: &arena::Standing) -> Self {
        let score = standing.score();
        Self {
            variant: variant.to_owned(),
            players: players.map(str::to_owned),
            games: standing.games(),
            wins: standing.wins,
            draws: standing.draws,
            losses: standing.losses,
            score: score.map(Estimate::new),
            elo: score.and_then(|score| arena::Standing::elo(score.value)),
            unfinished: standing.unfinished,
            repeated: standing.repeated_games(),
            streaks_cleared: standing.streaks_cleared,
            seconds_per_move: standing.seconds_per_move(),
            forfeits: standing.forfeits.iter().map(Forfeit::new).collect(),
        }
    }
}
