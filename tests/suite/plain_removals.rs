//! The huff and the bonus, for the plain generator.

use std::collections::BTreeSet;

use crate::plain::{Board, Route, Rules, Square};

impl Rules {
    pub fn has_removals(&self) -> bool {
        self.obligation == "huff" || self.bonus == "one"
    }

    pub fn routes(&self, board: &Board) -> BTreeSet<Route> {
        if self.goal == "first-king" && board.pieces.values().any(|piece| piece.kind == 1) {
            return BTreeSet::new();
        }
        if self.obligation == "huff" {
            let has_pieces = board.army(board.is_white_to_move).0 > 0;
            let offenders = board.offenders.iter().filter(|_| has_pieces);
            let huffs = [None].into_iter().chain(offenders.copied().map(Some));
            return huffs
                .flat_map(|huffed| self.routes_after(board, huffed))
                .collect();
        }
        let with_bonuses = |route: Route| {
            let left = self.play(board, &route).pieces.into_iter();
            let is_choice = self.bonus == "one" && !route.jumps.is_empty();
            let left = left.filter(|(_, it)| is_choice && it.is_white != board.is_white_to_move);
            let all = Vec::from_iter(left.map(|(square, _)| Route {
                removed: Some(square),
                ..route.clone()
            }));
            if all.is_empty() { vec![route] } else { all }
        };
        self.bare_routes(board, false)
            .into_iter()
            .flat_map(with_bonuses)
            .collect()
    }

    fn routes_after(&self, board: &Board, removed: Option<Square>) -> Vec<Route> {
        let mut board = board.clone();
        board.pieces.retain(|&square, _| Some(square) != removed);
        if let Some(last) = removed.filter(|_| board.army(!board.is_white_to_move).0 == 0) {
            return vec![Route {
                removed,
                is_huff_alone: true,
                ..Route::quiet(last, last, false)
            }];
        }
        let result = |it: &Route| (it.from, it.to, self.play(&board, it).fen());
        let due = self.bare_routes(&board, false);
        let due = BTreeSet::from_iter(due.iter().filter(|it| !it.jumps.is_empty()).map(result));
        let judged = |route: Route| {
            let is_offence = !due.contains(&result(&route));
            let moved =
                |&(from, ..): &(Square, _, _)| if from == route.from { route.to } else { from };
            let offenders = due.iter().filter(|_| is_offence).map(moved).collect();
            Route {
                removed,
                offenders,
                ..route
            }
        };
        self.bare_routes(&board, true)
            .into_iter()
            .map(judged)
            .collect()
    }
}
