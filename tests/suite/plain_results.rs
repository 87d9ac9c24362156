//! The result of a position, for the plain generator.

use crate::plain::{Board, Rules, Square};

pub struct Reach {
    /// `white`, `black`, or nothing for both.
    pub side: &'static str,
    /// `all`, `filled`, or a number and a noun.
    pub count: &'static str,
    pub squares: Vec<Square>,
}

impl Board {
    /// Counts the pieces of a side, and its kings.
    pub fn army(&self, is_white: bool) -> (usize, usize) {
        let own = || self.pieces.values().filter(|it| it.is_white == is_white);
        let kings = own().filter(|it| it.kind == 1).count();
        (own().count() + self.hands[usize::from(is_white)], kings)
    }

    fn has_reached(&self, reach: &Reach, is_white: bool) -> bool {
        let there = reach.squares.iter().filter_map(|it| self.pieces.get(it));
        let own = Vec::from_iter(there.clone().filter(|it| it.is_white == is_white));
        let [men, kings] = [0, 1].map(|kind| own.iter().filter(|it| it.kind == kind).count());
        let is_met = match reach.count.split_once(' ') {
            Some((least, "kings")) => kings >= least.parse().unwrap(),
            Some((least, "men")) => men >= least.parse().unwrap(),
            Some((least, _)) => own.len() >= least.parse().unwrap(),
            None if reach.count == "all" => own.len() == self.army(is_white).0,
            None => there.count() == reach.squares.len(),
        };
        is_met && !own.is_empty() && reach.side != side_name(!is_white)
    }
}

fn side_name(is_white: bool) -> &'static str {
    if is_white { "white" } else { "black" }
}

impl Rules {
    /// Gives the winner or `draw`, and the reason, if the game is over.
    pub fn result(&self, board: &Board) -> Option<(&'static str, &'static str)> {
        let (mover, last) = (board.is_white_to_move, !board.is_white_to_move);
        let winner = |has_won: &dyn Fn(bool) -> bool| {
            [last, mover]
                .into_iter()
                .find(|&it| has_won(it))
                .map(side_name)
        };
        if let Some(side) = winner(&|it| self.goal == "first-king" && board.army(it).1 > 0) {
            return Some((side, "first-king"));
        }
        let by_material = winner(&|it| match (self.ending, board.army(it), board.army(!it)) {
            ("2 kings vs 1+ pieces", own, other) => own == (2, 2) && other.0 > 0,
            ("1+ pieces vs 1 king", own, other) => own.0 > 0 && other == (1, 1),
            ("black 1+ pieces with 1 king vs 0+ pieces with 0 kings", own, other) => {
                !it && own.1 == 1 && other.1 == 0
            }
            _ => false,
        });
        if let Some(side) = by_material {
            return Some((side, "material"));
        }
        let has_reached = |it| {
            self.reaches
                .iter()
                .any(|reach| board.has_reached(reach, it))
        };
        let may_reply = self.reply == "allowed";
        if may_reply && has_reached(last) && has_reached(mover) {
            return Some(("draw", "reach"));
        }
        let waits = |it| may_reply && it == last && self.first == side_name(it);
        if let Some(side) = winner(&|it| has_reached(it) && !waits(it)) {
            return Some((side, "reach"));
        }
        if !self.routes(board).is_empty() {
            return None;
        }
        let [own, other] = [mover, last].map(|it| board.army(it).0);
        let side = match if own > 0 { self.blocked } else { "as-goal" } {
            "as-goal" if self.goal == "giveaway" => side_name(mover),
            "wins" => side_name(mover),
            "most-pieces" if own > other => side_name(mover),
            "most-pieces" if own == other => "draw",
            "draws" => "draw",
            _ => side_name(last),
        };
        Some((side, "no-moves"))
    }
}
