//! Lists the ways in which a person can make each legal move on the board.

use serde::Serialize;

use super::game_state::key;
use crate::{
    Position, Route,
    diagnostics::Result,
    movegen::{self, Distinction, Jump, RouteQuery},
};

/// With more moves than this, each is offered by one of its routes only.
const MANY_MOVES: usize = 100;
/// At most this many routes are offered. Any others can still be typed.
const MAX_OFFERED: usize = 2000;

/// A pickable route is one way to make a move.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct PickableRoute {
    pub key: String,
    pub text: String,
    /// A placing has no start. Nor has a huff that is the whole move, which has no steps either.
    pub from: Option<String>,
    /// Lists, for each step, the squares that it may land on.
    pub steps: Vec<Vec<String>>,
    /// Lists, for each step of a capture, the pieces that it takes.
    pub victims: Vec<Vec<String>>,
    pub huffed: Option<String>,
    pub bonus: Option<String>,
    /// Says whether it neglects a capture, and so risks a huff.
    pub is_offence: bool,
}

/// Lists every way to make each legal move.
pub(super) fn routes(position: &Position) -> Result<Vec<PickableRoute>> {
    let moves = position.routes()?;
    let by_own_route = |legal: &Route| PickableRoute::new(legal, &legal.raw);
    if moves.len() > MANY_MOVES {
        return Ok(moves.iter().take(MAX_OFFERED).map(by_own_route).collect());
    }
    let quiet = moves.iter().filter(|legal| !legal.as_move().is_capture());
    let mut all = Vec::from_iter(quiet.map(by_own_route));
    for huffed in [None].into_iter().chain(position.offenders().map(Some)) {
        let query = RouteQuery::one_for_each(Distinction::ListOfLandings);
        for route in position
            .after_huff(huffed)
            .raw_routes(query)?
            .iter()
            .take(MAX_OFFERED)
        {
            let follows = |legal: &&Route| {
                legal.as_move().huffed() == huffed && legal.raw.mv.bare() == route.mv
            };
            all.extend(
                moves
                    .iter()
                    .filter(follows)
                    .map(|legal| PickableRoute::new(legal, route)),
            );
        }
    }
    all.truncate(MAX_OFFERED);
    Ok(all)
}

impl PickableRoute {
    fn new(legal: &Route, route: &movegen::RawRoute) -> Self {
        let layout = legal.variant.layout();
        let names = |squares| {
            layout
                .squares(squares)
                .map(|square| square.to_string())
                .collect()
        };
        let victims = |jump: &Jump| {
            jump.victims()
                .map(|bit| layout.square(bit).to_string())
                .collect()
        };
        let mut steps: Vec<_> = route
            .jumps
            .iter()
            .map(|jump| names(jump.landings))
            .collect();
        if steps.is_empty() {
            steps.extend(legal.as_move().to().map(|to| vec![to.to_string()]));
        }
        Self {
            key: key(legal),
            text: legal.to_string(),
            from: legal.as_move().from().map(|square| square.to_string()),
            steps,
            victims: route.jumps.iter().map(victims).collect(),
            huffed: legal.as_move().huffed().map(|square| square.to_string()),
            bonus: legal.as_move().bonus().map(|square| square.to_string()),
            is_offence: legal.as_move().is_offence(),
        }
    }
}
