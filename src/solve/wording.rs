//! An answer in sentences.

use super::{Answer, Limit, Proved};
use crate::{
    Game,
    endgame::{Value, cut_short},
    text::{Result, count, grouped},
};

const KINDS_OF_MOVE: [(Proved, &str); 6] = [
    (Proved::Win, "win"),
    (Proved::NoLoss, "win or draw"),
    (Proved::Draw, "draw"),
    (Proved::NoWin, "draw or loss"),
    (Proved::Loss, "loss"),
    (Proved::Nothing, "unknown"),
];

impl Answer {
    /// A clause that gives the value, if there is one.
    pub fn forced_result(&self) -> Option<String> {
        let mover = self.line.start().side_to_move();
        let (winner, plies) = match self.value()? {
            Value::Win(plies) => (mover, plies),
            Value::Loss(plies) => (mover.opponent(), plies),
            Value::Draw => return Some("with perfect play it is a draw".to_owned()),
        };
        let length = count(plies.into(), "ply");
        let at_most = if self.is_shortest { "" } else { " at most" };
        let unless = match self.beats_draw_rules {
            true => "",
            false => ", unless a draw rule ends the game first",
        };
        Some(format!(
            "{winner} wins by force in {length}{at_most}{unless}"
        ))
    }

    pub fn on_value(&self) -> String {
        let side = self.line.start().side_to_move();
        let value = match (self.value(), self.proved) {
            (Some(value @ Value::Draw), _) => value.to_string(),
            (Some(value), _) if self.is_shortest => value.to_string(),
            (Some(value), _) => format!("{value} at most"),
            (None, Proved::NoWin) => format!("unknown, but {side} cannot force a win"),
            (None, Proved::NoLoss) => format!("unknown, but {side} need not lose"),
            (None, _) => "unknown".to_owned(),
        };
        format!("{side} to move: {value}.")
    }

    /// `None` unless they cast doubt on a win. `game` is the one that was solved.
    pub fn on_draw_rules(&self, game: &Game) -> Option<String> {
        self.value()?.plies()?;
        match (cut_short(game, &self.line), self.beats_draw_rules) {
            (None, true) => None,
            (None, false) => {
                Some("Against another defence, a draw rule may end it first.".to_owned())
            }
            (Some(cut), true) => Some(cut + " Another way wins within them."),
            (cut, false) => cut,
        }
    }

    /// `None` if all is proved.
    pub fn on_stop(&self) -> Option<String> {
        let reason = match self.stopped_by()? {
            Limit::Time => "It was stopped",
            Limit::Memory | Limit::Positions => "The memory was full",
        };
        let tables = match self.table_pieces {
            0 => String::new(),
            pieces => format!(
                ", and the endings of up to {}",
                count(pieces.into(), "piece")
            ),
        };
        let positions = grouped(self.positions);
        Some(format!(
            "{reason} after a search of {positions} positions{tables}."
        ))
    }

    /// Each value that a move has, the best first, with the texts of those moves.
    pub fn moves_by_value(&self) -> Result<Vec<(&'static str, Vec<String>)>> {
        let moves = self.moves()?;
        let group = |(kind, name)| {
            let alike = moves.iter().filter(|(_, proved)| *proved == kind);
            let texts: Vec<String> = alike.map(|(legal, _)| legal.to_string()).collect();
            (!texts.is_empty()).then_some((name, texts))
        };
        Ok(KINDS_OF_MOVE.into_iter().filter_map(group).collect())
    }
}
