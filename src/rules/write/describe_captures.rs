//! Describes in plain English the rules that hold for all captures.

use super::describe::sentence;
use crate::{
    diagnostics::and_list,
    rules::model::{
        Bonus, Choice, Continuation, Criterion, Duty, Kind, Permission, Removal, RulesOfPlay, Side,
        Turning,
    },
};

const HUFF: &str = "A player may break these rules, by any other move or by stopping after any jump. \
    Each piece that had a capture due is then an offender, and the opponent may remove one \
    offender before moving. That is the huff.";

impl RulesOfPlay {
    pub(super) fn describe_captures(&self) -> String {
        if !self.has_captures() {
            return "There are none.".to_owned();
        }
        let must = |is_due| {
            if is_due { "must" } else { "need not" }
        };
        let (obligation, goes_on) = (
            must(self.obligation != Duty::Optional),
            self.continuation != Continuation::None,
        );
        let mut sentences = vec![match goes_on {
            true => format!(
                "A player who can capture {obligation} do so, and a piece that can jump on {} go on.",
                must(self.continuation == Continuation::Mandatory)
            ),
            false => {
                format!("A player who can capture {obligation} do so, and a capture is one jump.")
            }
        }];
        let criteria: Vec<&str> = self
            .priority
            .iter()
            .map(|criterion| criterion.meaning())
            .collect();
        sentences.push(if criteria.is_empty() {
            "Any capture may be chosen.".to_owned()
        } else {
            format!(
                "Given a choice, the player must {}.",
                self.with_ranks(&criteria.join("; if equal, "))
            )
        });
        if self.priority.contains(&Criterion::MostValue) {
            let [white, black] = Side::each(|side| {
                let worth = |&kind: &Kind| match (kind, self.piece(side, kind).value) {
                    (Kind::Man, value) => format!("man is worth {value}"),
                    (_, value) => format!("{} {value}", self.kinds.one(kind)),
                };
                and_list(self.kinds.all().iter().map(worth)) + "."
            });
            sentences.push(if white == black {
                format!("A {white}")
            } else {
                format!("Of White's, a {white} Of Black's, a {black}")
            });
        }
        if self.obligation == Duty::Huff {
            sentences.push(HUFF.to_owned());
        }
        if self.has_stacks() {
            sentences.push(sentence(self.prisoners.meaning()));
            sentences.push("A column belongs to its top piece, and moves as that does.".to_owned());
        }
        sentences.extend(match (self.has_stacks(), self.removal) {
            _ if !goes_on => None,
            (true, Removal::Immediate) => {
                Some("The top goes at once, and what is left may be jumped again.".to_owned())
            }
            (_, removal) => Some(sentence(removal.meaning())),
        });
        if self.turning != Turning::Allowed && goes_on {
            sentences.push(sentence(self.turning.meaning()));
        }
        if self.removal == Removal::Immediate && self.can_turn() {
            sentences.push(sentence(self.reversal.meaning()));
        }
        if self.revisiting == Permission::Forbidden && goes_on {
            sentences.push("It may not land on its start, or twice on one square.".to_owned());
        }
        if self.takes_by_steps() {
            sentences.push("A step that captures counts as a jump.".to_owned());
        }
        if self.bonus == Bonus::One {
            sentences.push(sentence(self.bonus.meaning()));
        }
        sentences.join(" ")
    }
}
