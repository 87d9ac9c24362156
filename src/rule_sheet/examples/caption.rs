//! Says what happens in an example.

use super::{Example, Subject};
use crate::{
    Reason, Route,
    diagnostics::{and_list, count, or_list},
};

impl Example {
    pub(in crate::rule_sheet) fn captioned(mut self, subject: &Subject) -> Self {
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
        sentences.push(self.describe_move());
        sentences.extend(self.describe_change());

        let side = self.before.side_to_move();
        let others = Vec::from_iter(self.others.iter().map(path));
        sentences.extend(match (subject, others.len()) {
            (_, 0) => None,
            (Subject::Unlike(_), _) => Some(format!("{side} need not play {}.", or_list(others))),
            (_, 1) => Some("The dot shows the other choice.".to_owned()),
            _ => Some("The dots show the other choices.".to_owned()),
        });
        sentences.extend(
            self.describe_refused()
                .map(|deed| format!("{side} may not {deed}.")),
        );
        if let Subject::Win(_) = subject {
            sentences.extend(self.describe_result());
        }
        self.caption = sentences.join(" ");
        self
    }

    fn describe_move(&self) -> String {
        let (side, mv) = (self.before.side_to_move(), self.played.as_move());
        if let (None, Some(square)) = (mv.from(), mv.to()) {
            return format!("{side} places a man on {square}.");
        }
        let deeds = [
            mv.huffed().map(|it| format!("huffs the piece on {it}")),
            Some(format!("plays {}", path(&self.played))),
            mv.is_capture()
                .then(|| format!("takes {}", and_list(self.played.captured()))),
            mv.bonus().map(|it| format!("also removes {it}")),
            mv.is_offence().then(|| "so risks the huff".to_owned()),
        ];
        let mut deeds = Vec::from_iter(deeds.into_iter().flatten());
        let last = deeds.pop().unwrap_or_default();
        match deeds.is_empty() {
            true => format!("{side} {last}."),
            false => format!("{side} {}, and {last}.", deeds.join(", ")),
        }
    }

    fn describe_change(&self) -> Option<String> {
        let (kinds, mv) = (
            &self.before.variant().rules_of_play().kinds,
            self.played.as_move(),
        );
        let before = self.before.piece_at(mv.from().filter(|_| mv.crowns())?)?;
        let after = self.after().piece_at(mv.to()?)?;
        Some(format!(
            "The {} becomes {}.",
            kinds.name(before.kind),
            kinds.one(after.kind)
        ))
    }

    fn describe_result(&self) -> Option<String> {
        let (outcome, waiting) = (
            self.after().result()?,
            self.before.side_to_move().opponent(),
        );
        let result = match outcome.winner() {
            Some(winner) => format!("{winner} wins"),
            None => "the game is drawn".to_owned(),
        };
        Some(match outcome.reason() {
            Reason::NoMoves => format!("{waiting} then has no move, so {result}."),
            _ => format!("With that, {result}."),
        })
    }

    /// Says what is not allowed, in a way that tells it from the move that is played.
    fn describe_refused(&self) -> Option<String> {
        let first = self.refused.first()?;
        let [own, legal] = [first, &self.played].map(|it| Vec::from_iter(it.path()));
        Some(match first.as_move().is_capture() {
            true if own == legal => format!("take {} with that move", and_list(first.captured())),
            true if legal.starts_with(&own) => format!("stop on {}", first.to()),
            _ => format!("play {}", or_list(self.refused.iter().map(path))),
        })
    }
}

fn path(route: &Route) -> String {
    let squares = Vec::from_iter(route.path().map(|it| it.to_string()));
    squares.join("–")
}
