//! Puts a solution into sentences for people to read.

use std::fmt;

use super::{Limit, Proved, Solution, findings::Findings};
use crate::{
    Game,
    diagnostics::{Result, count, grouped},
    endgame::{Value, prover::cut_short},
};

const KINDS_OF_VALUE: [(Proved, &str); 6] = [
    (Proved::Win, "win"),
    (Proved::NoLoss, "win or draw"),
    (Proved::Draw, "draw"),
    (Proved::NoWin, "draw or loss"),
    (Proved::Loss, "loss"),
    (Proved::Nothing, "unknown"),
];

impl Solution {
    /// Gives the value as a clause, if there is one.
    pub(crate) fn forced_result(&self) -> Option<String> {
        let mover = self.game.position().side_to_move();
        let winner = match self.proved() {
            Proved::Win => mover,
            Proved::Loss => mover.opponent(),
            Proved::Draw => return Some("with perfect play it is a draw".to_owned()),
            _ => return None,
        };
        let Some(plies) = self.value().and_then(Value::plies) else {
            return Some(format!("{winner} wins by force"));
        };
        let length = count(plies, "ply");
        let at_most = if self.is_shortest() { "" } else { " at most" };
        Some(format!("{winner} wins by force in {length}{at_most}"))
    }

    /// Gives the value in a sentence, such as "White to move: win in 17 plies."
    pub fn describe_value(&self) -> String {
        let side = self.game.position().side_to_move();
        format!("{side} to move: {}.", describe(&self.findings))
    }

    /// Says the same of the position after each move of its line.
    pub fn describe_values_along_line(&self) -> Result<Vec<String>> {
        let line = self.line();
        let sentence = |played: usize| {
            let is_last = played == line.moves().len();
            if let Some(end) = line.outcome().filter(|_| is_last) {
                return Ok(end.describe(line.variant().rules_of_play()));
            }
            let side = line.position_after(played).side_to_move();
            Ok(format!(
                "{side} to move: {}.",
                self.value_after(played, &line)?
            ))
        };
        (1..=line.moves().len()).map(sentence).collect()
    }

    /// Describes the value for the side to move after `played` plies of `line`, which is its own.
    fn value_after(&self, played: usize, line: &Game) -> Result<String> {
        let Some(win) = &self.findings.win else {
            let held = self
                .moves()?
                .into_iter()
                .find(|it| *it.route.as_move() == line.moves()[0]);
            let is_draw = held.is_some_and(|it| it.proved == Proved::Draw);
            return Ok(if is_draw { "draw" } else { "draw or loss" }.to_owned());
        };
        let left = win.plies.saturating_sub(played as u16);
        let is_winners_turn = (self.proved() == Proved::Win) == played.is_multiple_of(2);
        let value = if is_winners_turn {
            Value::Win(left)
        } else {
            Value::Loss(left)
        };
        if win.length().is_none() {
            return Ok(value.word().to_owned());
        }
        let is_exact = win.is_shortest && line.moves().len() == usize::from(win.plies);
        Ok(format!("{value}{}", if is_exact { "" } else { " at most" }))
    }

    /// Says how the draw rules bear on the value, if they do.
    pub fn describe_draw_rules(&self) -> Option<String> {
        if let Some(draw) = self.draw_on_board() {
            let rule = draw.describe(self.game.variant().rules_of_play());
            return Some(format!("The game is over. {rule}"));
        }
        self.describe_win_cut_short()
    }

    /// Says so if a win without the counts is no win under them, or is not known to be one.
    pub fn describe_win_cut_short(&self) -> Option<String> {
        let win = self.without_counts.win.as_ref()?;
        let doubt = match self.proved() {
            Proved::Win | Proved::Loss => return None,
            Proved::Draw => "",
            _ => " Whether it can be forced in time is not proved.",
        };
        let cut = cut_short(&self.game, &win.line)
            .unwrap_or_else(|| "Against another defence, they may end it first.".to_owned());
        Some(format!(
            "Without the draw rules that count, it would be a {}. {cut}{doubt}",
            describe(&self.without_counts)
        ))
    }

    /// Says why it stopped, unless all is proved.
    pub fn describe_stop(&self) -> Option<String> {
        let reason = match self.stopped_by()? {
            Limit::Time => "It was stopped",
            Limit::Memory => "The memory was full",
            Limit::Positions => "It reached its limit",
            Limit::Jumps => "It met too many captures to list",
        };
        let tables = match self.table_pieces {
            0 => String::new(),
            pieces => format!(", and the endings of up to {}", count(pieces, "piece")),
        };
        let positions = grouped(self.positions);
        Some(format!(
            "{reason} after a search of {positions} positions{tables}."
        ))
    }

    /// Gives each value that a move has, the best first, with the texts of those moves.
    pub fn moves_by_value(&self) -> Result<Vec<(&'static str, Vec<String>)>> {
        let moves = self.moves()?;
        let group = |(kind, name)| {
            let alike = moves.iter().filter(|it| it.proved == kind);
            let texts: Vec<String> = alike.map(|it| it.route.to_string()).collect();
            (!texts.is_empty()).then_some((name, texts))
        };
        Ok(KINDS_OF_VALUE.into_iter().filter_map(group).collect())
    }
}

fn describe(findings: &Findings) -> String {
    match (findings.value(), &findings.win) {
        (Some(value), Some(win)) if !win.is_shortest => format!("{value} at most"),
        (Some(value), _) => value.to_string(),
        (None, _) => {
            let kind = KINDS_OF_VALUE.iter().find(|(it, _)| *it == findings.proved);
            kind.map_or("unknown", |(_, name)| name).to_owned()
        }
    }
}

impl fmt::Display for Solution {
    /// Writes the value, how the draw rules bear on it, and why the work stopped.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sentences = [
            Some(self.describe_value()),
            self.describe_draw_rules(),
            self.describe_stop(),
        ];
        out.write_str(&Vec::from_iter(sentences.into_iter().flatten()).join(" "))
    }
}
