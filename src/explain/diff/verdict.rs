//! Says in one sentence how two variants differ.

use std::fmt;

use super::{Difference, Finding};
use crate::{
    Position,
    diagnostics::{and_list, grouped},
    rules::{Block, Key},
};

impl Difference {
    fn verdict(&self) -> String {
        match &self.finding {
            Finding::Witness(witness) if witness.is_of_results() => {
                let place = match (witness.is_from_setup, witness.game.moves().is_empty()) {
                    (true, true) => "at the start",
                    (true, false) => "after this line",
                    (false, true) => "in this composed position",
                    (false, false) => "after this line from a composed position",
                };
                format!("They allow the same moves {place}, but give different results.")
            }
            Finding::Witness(witness) if !witness.is_from_setup => {
                "They allow different moves in this composed position.".to_owned()
            }
            Finding::Witness(witness) if witness.game.moves().is_empty() => {
                "They allow different moves from the start.".to_owned()
            }
            Finding::Witness(witness) if witness.is_shortest => {
                "They allow different moves after this line, and after no shorter one.".to_owned()
            }
            Finding::Witness(_) => "They allow different moves after this line.".to_owned(),
            Finding::SameMoveRules if self.settings.is_empty() => {
                "They have the same move rules, and differ in nothing but name.".to_owned()
            }
            Finding::SameMoveRules => {
                let mut topics: Vec<&str> = self
                    .settings
                    .iter()
                    .map(|setting| topic(setting.key))
                    .collect();
                topics.dedup();
                format!(
                    "They have the same move rules, and differ only in {}.",
                    and_list(topics)
                )
            }
            Finding::DifferentBoards => "Their move rules differ, but so do their boards: no \
                                         position belongs to both."
                .to_owned(),
            Finding::DifferentPieces => {
                "Their move rules differ, but only one has stacks, and only the \
                other has kinds, the huff or a bonus: no position was compared."
                    .to_owned()
            }
            Finding::NoneFound(positions) => {
                format!(
                    "Their settings differ, but no difference found in {} positions.",
                    grouped(positions)
                )
            }
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_mirrored {
            out.write_str(
                "One board is the other's mirror image, so the second is seen in a mirror. ",
            )?;
        }
        out.write_str(&self.verdict())?;
        let endings = self.witness().into_iter().flat_map(|it| &it.endings);
        for (ending, which) in endings.zip(["first", "second"]) {
            if let Some(ending) = ending {
                write!(out, " Under the {which} the game is over there. {ending}")?;
            }
        }
        let other = self.witness().and_then(|it| it.other_position.as_ref());
        match other.map(Position::written_fen) {
            Some(fen) if self.is_mirrored => write!(out, " On the second's own board it is {fen}."),
            Some(fen) => write!(out, " In the second it leads to {fen}."),
            None => Ok(()),
        }
    }
}

fn topic(key: Key) -> &'static str {
    match key.block() {
        _ if key == Key::First => "first player",
        _ if matches!(key, Key::Letter(_)) => "the letters of pieces",
        Block::Top => key.name(),
        Block::Hand => "men in hand",
        Block::Win if key == Key::Win => "wins by material",
        Block::Win => "ways to win",
        Block::Draw => "draws",
        block => block.first_word(),
    }
}
