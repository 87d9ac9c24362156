//! Describes what `match` and `train` find.

use serde::Serialize;

use crate::{
    arena::{self, Hypothesis},
    service::reply::Estimate,
};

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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<Sprt>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    pub alpha: f64,
    pub beta: f64,
    pub llr: f64,
    pub bounds: [f64; 2],
    pub pairs: [u64; 5],
    pub accepted: Option<&'static str>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Tournament {
    pub variant: String,
    pub players: Vec<String>,
    pub ratings: Vec<Rating>,
    pub matches: Vec<Standing>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Rating {
    pub player: char,
    pub name: String,
    pub elo: f64,
    pub margin: f64,
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Forfeit {
    pub game: u64,
    pub player: char,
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
    fn new(entrants: [usize; 2], forfeit: &arena::Forfeit) -> Self {
        let illegal = forfeit.foul.illegal_move.as_ref();
        Self {
            game: forfeit.game + 1,
            player: arena::letter(entrants[forfeit.entrant]),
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
        Self::between(variant, &players, [0, 1], standing)
    }

    /// Adds what an SPRT makes of the same `standing`, if there is one.
    pub(crate) fn tested_by(self, sprt: Option<arena::Sprt>, standing: &arena::Standing) -> Self {
        let sprt = sprt.map(|test| Sprt {
            elo0: test.elo0,
            elo1: test.elo1,
            alpha: test.alpha,
            beta: test.beta,
            llr: test.log_likelihood_ratio(standing),
            bounds: test.bounds(),
            pairs: standing.pairs(),
            accepted: test.accepted(standing).map(|it| match it {
                Hypothesis::H0 => "H0",
                Hypothesis::H1 => "H1",
            }),
        });
        Self { sprt, ..self }
    }

    fn between(
        variant: &str,
        names: &[&str],
        entrants: [usize; 2],
        standing: &arena::Standing,
    ) -> Self {
        let score = standing.score();
        Self {
            variant: variant.to_owned(),
            players: entrants.map(|it| names[it].to_owned()),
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
            forfeits: standing
                .forfeits
                .iter()
                .map(|it| Forfeit::new(entrants, it))
                .collect(),
            sprt: None,
        }
    }
}

impl Tournament {
    pub(crate) fn new(variant: &str, names: &[&str], tournament: &arena::Tournament<'_>) -> Self {
        let rating = |it: arena::Rating| Rating {
            player: arena::letter(it.entrant),
            name: names[it.entrant].to_owned(),
            elo: it.elo,
            margin: it.margin,
            games: it.games(),
            wins: it.wins,
            draws: it.draws,
            losses: it.losses,
        };
        let meetings = tournament.meetings().iter();
        Self {
            variant: variant.to_owned(),
            players: names.iter().map(|&it| it.to_owned()).collect(),
            ratings: tournament
                .ratings()
                .into_iter()
                .flatten()
                .map(rating)
                .collect(),
            matches: meetings
                .map(|(pair, it)| Standing::between(variant, names, *pair, it))
                .collect(),
        }
    }
}
