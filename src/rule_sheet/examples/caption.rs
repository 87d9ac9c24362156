//! Says what happens in an example.

use super::{Example, Subject};
use crate::{
    Reason, Route,
    diagnostics::{and_list, count, or_list},
};

impl Example {
    pub(in crate::rule_sheet) fn captioned(mut self, subject: &Subject) -> Self {
        let side = self.before.side_to_move();
        let mut sentences = Vec::new();
        for (king, moves) in self.before.streaks() {
            sentences.push(format!(
                "The king on {king} has just made {} in a row.",
                count(moves, "move")
            ));
        }
        for offender in self.before.offenders() {
            sentences.push(format!(
                "The piece on {offender} could have captured, and did not."
            ));
        }
        let may = if matches!(subject, Subject::Unlike(_)) && self.refused.is_empty() {
            "may play"
        } else {
            "plays"
        };
        sentences.push(
            match (self.played.as_move().from(), self.played.as_move().to()) {
                (None, Some(square)) => format!("{side} places a man on {square}."),
                _ => format!(
                    "{side} {may} {}{}.",
                    path(&self.played),
                    self.played.effect_clause()
                ),
            },
        );
        match self.others.len() {
            0 => {}
            1 => sentences.push("It could go to the dot instead.".to_owned()),
            _ => sentences.push("It could go to any dot instead.".to_owned()),
        }
        if let [_, ..] = self.refused[..] {
            let verb = if self.refused.len() == 1 { "is" } else { "are" };
            let moves = and_list(self.refused.iter().map(|it| self.refused_move(it)));
            sentences.push(format!("{moves} {verb} not allowed."));
        }
        if let (Subject::Win(_), Some(outcome)) = (subject, self.after().result()) {
            let stuck = format!("{} then has no move, and ", side.opponent());
            let stuck = if outcome.reason() == Reason::NoMoves {
                &stuck
            } else {
                ""
            };
            sentences.push(match outcome.winner() {
                Some(winner) if !stuck.is_empty() && winner != side => format!("{stuck}wins."),
                Some(_) if !stuck.is_empty() => format!("{stuck}loses."),
                Some(winner) => format!("{winner} has won."),
                None => format!("{stuck}it is a draw."),
            });
        }
        self.caption = sentences.join(" ");
        self
    }

    /// Names a move that is not allowed, with what it takes if its path alone could be a legal one's.
    fn refused_move(&self, route: &Route) -> String {
        match path(route) == path(&self.played) && route.as_move().is_capture() {
            true => format!("{}, taking {},", path(route), or_list(route.captured())),
            false => path(route),
        }
    }
}

fn path(route: &Route) -> String {
    let squares = Vec::from_iter(route.path().map(|it| it.to_string()));
    squares.join("–")
}
